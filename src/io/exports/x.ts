import type { Roles } from "../layout.ts";
import { type KnownExport, under } from "./description.ts";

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

export const X_EXPORTS: KnownExport[] = [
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
      ...under(["retweeted_status."], X1_TEXT).map((path) => [path]),
      ["extended_tweet.full_text"],
      ["id_str", "text", "truncated"],
    ],
    roles: {
      text: under(["retweeted_status.", ""], X1_TEXT),
      time: ["created_at"],
      id: ["id_str", "id"],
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
];
