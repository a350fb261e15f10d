// Mastodon's public and hashtag timelines, walked forward a page at a time.
import { InputError } from "../base/errors.ts";
import { SECOND } from "./clock.ts";
import type { Feed, Selection } from "./feed.ts";
import { Api, Refusal, serverAddress, tokenFrom } from "./http.ts";
import { followChanges, keepRechecking, recheck } from "./mastodon-changes.ts";
import { type Server, type Status, statusReader } from "./mastodon-status.ts";
import { POLITE_BACK_OFF, together } from "./retry.ts";

const TOKEN = "MASTODON_ACCESS_TOKEN";
const PAGE_SIZE = "40";
// Sixty requests in five minutes, of the 300 allowed.
const POLL_EVERY = 5 * SECOND;
const EMPTY_POLLS_BEFORE_NOTICE = 3;

/** Ids are opaque, but sort by length and then by character. */
const oldestFirst = (a: Status, b: Status) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1);

async function readPage(feed: Feed, server: Server, path: string, after?: string): Promise<Status[]> {
  // since_id would give the newest page, and skip whatever lies before it.
  const query = { limit: PAGE_SIZE, min_id: after, local: server.local ? "true" : undefined };
  const page = await server.api.json<Status[]>(feed, path, query).catch((error) => {
    if (!(error instanceof Refusal) || ![401, 403, 422].includes(error.status)) throw error;
    throw new InputError(`${error.message}\nSet ${TOKEN} to a token that may read:statuses, or try --local.`);
  });
  if (!Array.isArray(page)) throw new InputError(`${server.api.base.host} does not answer as Mastodon does.`);
  return page.sort(oldestFirst);
}

async function followTimeline(feed: Feed, server: Server, path: string, pause: number): Promise<void> {
  const name = `mastodon ${server.api.base.host}${path}${server.local ? " local" : ""}`;
  for (let polls = 1; ; polls++) {
    const after = feed.position<string>(name);
    for (const status of await readPage(feed, server, path, after)) {
      const post = server.read(status);
      if (post) await feed.save(post);
      await feed.advance(name, status.id);
    }
    if (feed.position(name) === undefined && polls === EMPTY_POLLS_BEFORE_NOTICE) {
      feed.notice(`This timeline is empty so far. The server may hide it: try --local, or set ${TOKEN}.`);
    }
    // A short page may be short because posts were filtered out, so only one with nothing new means the end.
    if (feed.position(name) === after) await feed.clock.sleep(pause, feed.signal);
  }
}

export function collector(selection: Selection): (feed: Feed) => Promise<void> {
  if (!selection.server) throw new InputError("Name the Mastodon server with --server, such as mastodon.social.");
  const token = tokenFrom(TOKEN);
  const api = new Api(serverAddress(selection.server, "https"), POLITE_BACK_OFF, token);
  const server: Server = { api, token, local: !!selection.local, read: statusReader(api.base.host, selection) };
  if (selection.recheck) return (feed) => recheck(feed, server, 0);

  const tags = selection.tags?.length ? selection.tags.map((tag) => tag.replace(/^#/, "")) : [undefined];
  const tasks = tags.flatMap((tag) => {
    const path = `/api/v1/timelines/${tag ? `tag/${encodeURIComponent(tag)}` : "public"}`;
    const timeline = (feed: Feed) => followTimeline(feed, server, path, POLL_EVERY * tags.length);
    return token ? [timeline, (feed: Feed) => followChanges(feed, server, tag)] : [timeline];
  });
  return (feed) => together(feed, [...tasks, (feed) => keepRechecking(feed, server)]);
}
