// The exports that are read with no flags, the first that fits winning. For each role, the first path that is filled in a row wins.
import type { Roles } from "../layout.ts";

export interface KnownExport {
  name: string;
  /** It is recognised when its first rows have all the paths of one of these lists. */
  signs: string[][];
  roles: Roles;
  html?: boolean;
  pieces?: boolean;
  /** Text without this withdraws no post, and need not be parsed to find that out. */
  withdrawalMark?: RegExp;
}

const under = (parents: string[], paths: string[]) => parents.flatMap((parent) => paths.map((path) => parent + path));

const X1_TEXT = ["extended_tweet.full_text", "full_text", "text"];
const X2_TEXT = ["note_tweet.text", "note_post.text", "text"];
const X2_REPOSTED = ["referenced_tweets.type=retweeted.", "referenced_posts.type=retweeted."];
const WEB_TEXT = ["note_tweet.note_tweet_results.result.text", "legacy.full_text"];
const WEB_REPOSTED = ["legacy.retweeted_status_result.result.", "legacy.retweeted_status_result.result.tweet."];

/** X's own web client, as Zeeschuimer and 4CAT save it. */
function xWebRoles(root: string): Roles {
  const at = (...paths: string[]) => under([root], paths);
  return {
    text: at(...under([...WEB_REPOSTED, ""], WEB_TEXT)),
    time: at("legacy.created_at"),
    id: at("rest_id", "legacy.id_str"),
    author: at("legacy.user_id_str"),
    place: at("legacy.place.full_name", "core.user_results.result.legacy.location"),
    country: at("legacy.place.country_code"),
    repost: at(...under(WEB_REPOSTED, ["rest_id", "legacy.full_text"])),
    post: at("legacy.full_text"),
  };
}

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

export const SENTIMENT140_COLUMNS = ["polarity", "id", "date", "query", "user", "text"];

export const KNOWN_EXPORTS: KnownExport[] = [
  {
    name: "streamR",
    signs: [["text", "id_str", "user_id_str", "place_lat"]],
    roles: {
      text: ["text"],
      time: ["created_at"],
      id: ["id_str"],
      author: ["user_id_str", "screen_name"],
      place: ["full_name", "location"],
      country: ["country_code"],
      lat: ["lat", "place_lat"],
      lon: ["lon", "place_lon"],
    },
  },
  {
    name: "X API v1.1",
    withdrawalMark: /"delete"/,
    signs: [
      ["id_str", "user.screen_name"],
      ["id_str", "user.id_str"],
      ["delete.status.id_str"],
      ["limit.track"],
      ["extended_tweet.full_text"],
      ["id_str", "text", "truncated"],
    ],
    roles: {
      text: under(["retweeted_status.", ""], X1_TEXT),
      time: ["created_at"],
      id: ["id_str"],
      author: ["user.id_str", "user.screen_name"],
      place: ["place.full_name", "user.location"],
      country: ["place.country_code"],
      lat: ["coordinates.coordinates.1", "geo.coordinates.0"],
      lon: ["coordinates.coordinates.0", "geo.coordinates.1"],
      repost: under(["retweeted_status."], ["id_str", "text", "full_text"]),
      post: ["id_str", "text", "full_text"],
      withdraws: ["delete.status.id_str"],
    },
  },
  {
    name: "X archive",
    signs: [["tweet.full_text"], ["full_text", "id_str", "favorite_count"]],
    roles: {
      text: under(["tweet.", ""], ["note_tweet.text", "full_text"]),
      time: ["tweet.created_at", "created_at"],
      id: ["tweet.id_str", "id_str"],
      lat: under(["tweet.", ""], ["coordinates.coordinates.1"]),
      lon: under(["tweet.", ""], ["coordinates.coordinates.0"]),
    },
  },
  {
    name: "X archive (long posts)",
    signs: [["noteTweet.core.text"]],
    roles: { text: ["noteTweet.core.text"], time: ["noteTweet.createdAt"], id: ["noteTweet.noteTweetId"] },
  },
  {
    name: "X API v2",
    withdrawalMark: /_ids":\s*\[\s*"\d+",/,
    signs: ["author_id", "edit_history_tweet_ids", "edit_history_post_ids", "__twarc", "note_tweet", "note_post"]
      .concat("referenced_tweets", "referenced_posts")
      .map((sign) => ["id", "text", sign]),
    roles: {
      text: under([...X2_REPOSTED, ""], X2_TEXT),
      time: ["created_at"],
      id: ["id"],
      author: ["author_id", "author.username"],
      place: ["geo.full_name", "author.location"],
      country: ["geo.country_code"],
      lat: ["geo.coordinates.coordinates.1"],
      lon: ["geo.coordinates.coordinates.0"],
      repost: under(X2_REPOSTED, ["id"]),
      post: ["id"],
      withdraws: ["edit_history_tweet_ids", "edit_history_post_ids"],
    },
  },
  { name: "Zeeschuimer (X)", signs: [["source_platform", "data.legacy.full_text"]], roles: xWebRoles("data.") },
  { name: "4CAT (X)", signs: [["legacy.full_text"]], roles: xWebRoles("") },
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
    name: "rtweet",
    signs: [["text", "status_id", "is_retweet"]],
    roles: {
      text: ["text"],
      time: ["created_at"],
      id: ["status_id"],
      author: ["user_id", "screen_name"],
      place: ["place_full_name", "location"],
      country: ["country_code"],
      lat: ["coords_coords.1", "geo_coords.0"],
      lon: ["coords_coords.0", "geo_coords.1"],
      repost: ["is_retweet"],
    },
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
  {
    name: "Telegram",
    signs: [
      ["id", "type", "date", "text", "from"],
      ["id", "type", "date", "text", "actor"],
      ["date_unixtime", "text"],
    ],
    pieces: true,
    roles: {
      text: ["text"],
      time: ["date_unixtime", "date"],
      author: ["from_id", "from"],
      repost: ["forwarded_from"],
      post: ["type=message.id", "from"],
    },
  },
  {
    name: "Discord",
    signs: [["content", "timestampEdited", "author.id"]],
    roles: {
      text: ["content"],
      time: ["timestamp"],
      author: ["author.id", "author.name", "author.nickname"],
      post: ["type=Default.id", "type=Reply.id"],
    },
  },
  {
    name: "Discord (CSV)",
    signs: [
      ["AuthorID", "Date", "Content"],
      ["Timestamp", "Contents", "Attachments"],
    ],
    roles: { text: ["Content", "Contents"], time: ["Date", "Timestamp"], author: ["AuthorID", "Author"] },
  },
  {
    name: "WhatsApp",
    signs: [["time", "sender", "text", "notice"]],
    roles: { text: ["text"], time: ["time"], author: ["sender"], post: ["sender"] },
  },
  {
    name: "Google Play Console",
    signs: [
      ["Review Text", "Review Submit Millis Since Epoch"],
      ["Review Text", "Review Submit Date and Time"],
    ],
    roles: {
      text: ["Review Text"],
      title: ["Review Title"],
      time: ["Review Submit Date and Time", "Review Submit Millis Since Epoch"],
      label: ["Star Rating"],
      id: ["Review Link"],
    },
  },
  {
    name: "Google Play scraper",
    signs: [["reviewId", "content", "at"]],
    roles: { text: ["content"], time: ["at"] },
  },
  {
    name: "App Store feed",
    signs: [["content.label", "im:rating.label"]],
    roles: {
      text: ["content.label"],
      title: ["title.label"],
      time: ["updated.label"],
      label: ["im:rating.label"],
      id: ["id.label"],
      author: ["author.name.label"],
    },
  },
  {
    name: "Trustpilot",
    signs: [["Review Content", "Review Created (UTC)"]],
    roles: {
      text: ["Review Content"],
      title: ["Review Title"],
      time: ["Review Created (UTC)"],
      label: ["Review Stars"],
      author: ["Review Username", "Review User Email"],
    },
  },
  {
    name: "Qualtrics",
    signs: ["RecordedDate", "StartDate"].map((sign) => ["ResponseId", sign]),
    roles: {
      time: ["RecordedDate", "EndDate", "StartDate"],
      id: ["ResponseId"],
      lat: ["LocationLatitude"],
      lon: ["LocationLongitude"],
    },
  },
  {
    name: "Amazon reviews (2023)",
    signs: [["parent_asin", "rating", "text"]],
    roles: { text: ["text"], title: ["title"], time: ["timestamp"], label: ["rating"] },
  },
  {
    name: "Amazon reviews (2014, 2018)",
    signs: [["reviewText", "overall"]],
    roles: { text: ["reviewText"], title: ["summary"], time: ["unixReviewTime", "reviewTime"], label: ["overall"] },
  },
  {
    name: "Meltwater",
    signs: [["Hit Sentence"]],
    roles: { text: ["Hit Sentence", "Opening Text", "Headline", "Title"], id: ["Tweet Id", "URL"] },
  },
  {
    name: "Brandwatch",
    signs: [["Query Name", "Snippet"]],
    roles: { text: ["Full Text", "Snippet"], place: ["Author City", "City"], id: ["Resource Id", "Url"] },
  },
  {
    name: "tonemill collect",
    signs: [
      ["id", "text", "is_repost", "source"],
      ["text", "deleted=true.id"],
    ],
    withdrawalMark: /"deleted"/,
    roles: { text: ["text"], post: ["text"], withdraws: ["deleted=true.id"] },
  },
  {
    name: "Sentiment140",
    signs: [SENTIMENT140_COLUMNS],
    roles: { text: ["text"], time: ["date"], label: ["polarity"] },
  },
];
