// Timelines never mention edits or deletions. They are found by looking posts up again and, with a token, by listening.
import { SECOND } from "./clock.ts";
import type { Feed, PostKey } from "./feed.ts";
import { Api, parseJson, Refusal } from "./http.ts";
import type { Server, Status } from "./mastodon-status.ts";
import { POLITE_BACK_OFF, persist } from "./retry.ts";

const LOOKUP_SIZE = 20;
const LOOKUP_EVERY = 5 * SECOND;
const SWEEP_EVERY = 30 * SECOND;
// Heartbeats come every 15 s.
const SILENCE = 45 * SECOND;

/** Gives undefined for "not found". */
function lookUp<T>(feed: Feed, api: Api, path: string, ids?: string[]): Promise<T | undefined> {
  return api.json<T>(feed, path, { "id[]": ids }).catch((error) => {
    if (error instanceof Refusal && [404, 410].includes(error.status)) return undefined;
    throw error;
  });
}

async function applyEdit(feed: Feed, server: Server, status: Status): Promise<void> {
  const post = server.read(status);
  await (post ? feed.edit(post) : feed.remove(status.uri));
}

/** Looks up every post saved from this server, with a pause after each request. */
export async function recheck(feed: Feed, server: Server, pause: number): Promise<void> {
  const prefix = `${server.api.base.host}/`;
  const saved = [...feed.saved()].filter((post) => post.status?.startsWith(prefix));
  const idOf = (post: PostKey) => post.status?.slice(prefix.length) ?? "";
  const ask = async <T>(path: string, ids?: string[]) => {
    const found = await lookUp<T>(feed, server.api, `/api/v1/statuses${path}`, ids);
    if (pause) await feed.clock.sleep(pause, feed.signal);
    return found;
  };
  const missing: string[] = [];
  let lookupsWork = false;
  for (let first = 0; first < saved.length; first += LOOKUP_SIZE) {
    const batch = saved.slice(first, first + LOOKUP_SIZE);
    // Servers before 4.3 look up only one post at a time.
    const found = await ask<Status[]>("", batch.map(idOf));
    for (const post of batch) {
      const id = idOf(post);
      const status = found?.find((other) => other.id === id) ?? (await ask<Status>(`/${encodeURIComponent(id)}`));
      lookupsWork ||= !!(found ?? status);
      if (!status) missing.push(post.id);
      else if (status.edited_at) await applyEdit(feed, server, status);
      // A server that finds nothing at all has more likely closed its lookups than lost every post.
      if (lookupsWork) for (const gone of missing.splice(0)) await feed.remove(gone);
    }
  }
  if (missing.length) feed.notice(`${server.api.base.host} finds none of the saved posts, so none was removed.`);
}

export async function keepRechecking(feed: Feed, server: Server): Promise<void> {
  try {
    for (;;) {
      await recheck(feed, server, LOOKUP_EVERY);
      await feed.clock.sleep(SWEEP_EVERY, feed.signal);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    feed.notice(`Saved posts cannot be looked up, so deletions may be missed. ${error.message}`);
  }
}

async function listen(feed: Feed, server: Server, api: Api, tag?: string): Promise<void> {
  const path = `/api/v1/streaming/${tag ? "hashtag" : "public"}${server.local ? "/local" : ""}`;
  await persist(feed, POLITE_BACK_OFF, async (working) => {
    let event = "";
    for await (const line of await api.lines(feed, path, { tag }, SILENCE)) {
      const [, field, value] = /^(event|data): ?(.*)/s.exec(line) ?? [];
      if (field === "event") event = value;
      if (field !== "data") continue;
      working();
      const status = event === "status.update" && parseJson<Status>(value);
      if (status) await applyEdit(feed, server, status);
      const id = event === "delete" && feed.idOfStatus(`${server.api.base.host}/${value}`);
      if (id) await feed.remove(id);
    }
  });
}

/** Applies edits and deletions as they happen. The look-ups catch those that it misses. */
export async function followChanges(feed: Feed, server: Server, tag?: string, api = server.api): Promise<void> {
  try {
    await listen(feed, server, api, tag);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Large servers stream from a host of their own. The token goes nowhere else.
    const moved = new URL(error.location ?? "", api.base);
    if (moved.hostname.endsWith(`.${api.base.hostname}`)) {
      return followChanges(feed, server, tag, new Api(moved, POLITE_BACK_OFF, server.token));
    }
    feed.notice(`Deletions will be found by look-ups only, as the stream is closed to us. ${error.message}`);
  }
}
