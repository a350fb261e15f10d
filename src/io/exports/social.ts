import type { Roles } from "../layout.ts";
import { type KnownExport, under } from "./description.ts";

/** Videos, and then comments. */
function tikTokRoles(root: string): Roles {
  const at = (...paths: string[]) => under([root], paths);
  return {
    text: at("desc", "text"),
    time: at("createTime", "create_time"),
    id: at("id", "cid"),
    author: at("author.uniqueId", "user.unique_id", "author"),
    country: at("locationCreated"),
  };
}

function jetstreamRoles(did: string, commit: string, serverTime: string): Roles {
  const uri = (condition = "") => `at://{${did}}/{${commit}.${condition}collection}/{${commit}.rkey}`;
  return {
    text: [`${commit}.record.text`],
    time: [`${commit}.record.createdAt`, serverTime],
    latest: [serverTime],
    id: [uri()],
    author: [did],
    post: [`${commit}.record.text`],
    withdraws: [uri("operation=delete."), uri("operation=update.")],
  };
}

export const SOCIAL_EXPORTS: KnownExport[] = [
  {
    name: "Zeeschuimer (TikTok)",
    signs: [
      ["source_platform", "data.desc"],
      ["source_platform", "data.cid"],
    ],
    roles: tikTokRoles("data."),
  },
  {
    name: "TikTok",
    signs: [
      ["desc", "createTime"],
      ["cid", "aweme_id", "text"],
    ],
    roles: tikTokRoles(""),
  },
  {
    name: "4CAT",
    signs: [["thread_id", "body"]],
    roles: {
      text: ["body"],
      time: ["unix_timestamp", "timestamp"],
      lat: ["long_lat.1"],
      lon: ["long_lat.0"],
    },
  },
  {
    name: "Bluesky Jetstream v1",
    withdrawalMark: /"(delete|update)"/,
    signs: [["did", "time_us"]],
    roles: jetstreamRoles("did", "commit", "time_us"),
  },
  {
    name: "Bluesky Jetstream v2",
    withdrawalMark: /"(delete|update)"/,
    signs: [["$type", "payload.did"]],
    roles: jetstreamRoles("payload.did", "payload", "payload.time"),
  },
  {
    name: "Bluesky",
    signs: [["uri", "record.text"], ["post.record.text"]],
    roles: {
      text: under(["", "post."], ["record.text"]),
      time: under(["", "post."], ["record.createdAt"]),
      latest: under(["", "post."], ["indexedAt"]),
      id: ["uri", "post.uri"],
      author: under(["", "post."], ["author.did"]),
      repost: ["reason.by.did"],
    },
  },
  {
    name: "Mastodon",
    signs: [["content", "account.acct"]],
    html: true,
    roles: {
      text: ["reblog.content", "content"],
      title: ["reblog.spoiler_text", "spoiler_text"],
      time: ["created_at"],
      id: ["uri", "id"],
      author: ["account.acct"],
      repost: ["reblog.id", "reblog.uri", "reblog.content"],
    },
  },
  {
    name: "Mastodon archive",
    signs: [
      ["actor", "published", "object"],
      ["actor", "object.content"],
    ],
    html: true,
    roles: {
      text: ["object.content"],
      title: ["object.summary"],
      time: ["object.published", "published"],
      id: ["object.id", "id"],
      author: ["actor"],
      repost: ["type=Announce.id"],
    },
  },
  {
    name: "Reddit",
    signs: [
      ["subreddit", "created_utc", "body"],
      ["subreddit", "created_utc", "title"],
      ["title", "selftext"],
    ],
    roles: { text: ["body", "selftext"], title: ["title"], time: ["created_utc"], id: ["id"], label: ["label"] },
  },
  {
    name: "YouTube comments",
    signs: [["snippet.textOriginal"], ["snippet.textDisplay"]],
    html: true,
    roles: {
      text: ["snippet.textOriginal", "snippet.textDisplay"],
      time: ["snippet.publishedAt"],
      id: ["id"],
      author: ["snippet.authorChannelId.value", "snippet.authorDisplayName"],
    },
  },
];
