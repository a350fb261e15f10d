// What each of Jetstream's events does to the saved posts.
import { MINUTE } from "./clock.ts";
import type { Feed, Post } from "./feed.ts";
import { baseLanguage, type postFilter } from "./filter.ts";

export const POSTS = "app.bsky.feed.post";
/** Nothing marks the end of an account's replay, which takes seconds. */
const LONGEST_REPLAY = 10 * MINUTE;
/** An account with one of these is behind on the network, not withdrawn from it. */
const STILL_PUBLIC = ["desynchronized", "throttled"];

export interface Event {
  $type?: string;
  seq?: number;
  did: string;
  time: string;
  witnessedAt?: string;
  operation?: string;
  collection?: string;
  rkey?: string;
  /** Whatever the author's app wrote. */
  record?: { text?: unknown; createdAt?: unknown; langs?: unknown };
  account?: { active?: boolean; status?: string };
  name?: string;
}

/** After `#sync`, an account's earlier records are void, and all that it still has are sent as if new. */
export interface Replays {
  /** When collecting began. Replayed posts from before then are not wanted. */
  since: number;
  /** By account: when its replay began, and the posts of it that were saved then. */
  accounts: Record<string, { time: number; held: string[] }>;
}

async function beginReplay(feed: Feed, { accounts }: Replays, did: string, time: number): Promise<void> {
  for (const [other, replay] of Object.entries(accounts))
    if (time - replay.time > LONGEST_REPLAY) delete accounts[other];
  const held = feed.idsBy(did);
  accounts[did] = { time, held: [...new Set([...(accounts[did]?.held ?? []), ...held])] };
  for (const id of held) await feed.suspend(id);
}

function isOldRecord({ since, accounts }: Replays, { did, record }: Event, id: string, time: number): boolean {
  const replay = accounts[did];
  if (!replay || time - replay.time > LONGEST_REPLAY || replay.held.includes(id)) return false;
  return Date.parse(String(record?.createdAt)) < since;
}

export async function apply(
  feed: Feed,
  event: Event,
  time: number,
  wanted: ReturnType<typeof postFilter>,
  replays: Replays,
): Promise<void> {
  const { did, rkey, record, account } = event;
  if (event.$type?.endsWith("#sync")) return beginReplay(feed, replays, did, time);
  if (account?.active === false && !STILL_PUBLIC.includes(account.status ?? "")) {
    for (const id of feed.idsBy(did)) await feed.remove(id);
  }
  if (event.collection !== POSTS) return;
  const id = `at://${did}/${POSTS}/${rkey}`;
  if (event.operation === "delete") return feed.remove(id);
  if (typeof record?.text !== "string" || isOldRecord(replays, event, id, time)) return;
  const languages = [record.langs].flat().filter((tag) => typeof tag === "string");
  if (!wanted(record.text, languages)) return event.operation === "update" ? feed.remove(id) : undefined;
  // The author's app chooses createdAt, so it may lie in the future.
  const times = [record.createdAt, event.time].map((time) => Date.parse(String(time))).filter(Number.isFinite);
  const post: Post = {
    id,
    created_at: times.length ? new Date(Math.min(...times)).toISOString() : null,
    text: record.text,
    author: did,
    lang: languages.length ? baseLanguage(languages[0]) : null,
    is_repost: false,
    source: "bluesky",
    url: `https://bsky.app/profile/${did}/post/${rkey}`,
  };
  if (event.operation === "update") await feed.edit(post);
  await feed.save(post);
}
