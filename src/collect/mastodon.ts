// Mastodon's public and hashtag timelines, walked forward a page at a time.
import { InputError } from "../base/errors.ts";
import { SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { Api, Refusal, serverAddress, tokenFrom } from "./http.ts";
import { followChanges, keepRechecking, recheck } from "./mastodon-changes.ts";
import { type Server, type Status, statusReader } from "./mastodon-status.ts";
import type { Selection } from "./options.ts";
import { POLITE_BACK_OFF, together } from "./retry.ts";

const TOKEN = "MASTODON_ACCESS_TOKEN";
const PAGE_SIZE = 40;
const POLL_EVERY = 5 * SECOND;
// A server allows 300 requests with min_id in 15 minutes, on all timelines together. This pace stays just under that.
const PAGING = { atOnce: 15, every: 3.2 * SECOND };
const EMPTY_POLLS_BEFORE_NOTICE = 3;

/** Ids are opaque, but sort by length and then by character. */
const oldestFirst = (a: Status, b: Status) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1);

async function readPage(feed: Feed, server: Server, path: string, after?: string): Promise<Status[]> {
  // since_id would give the newest page, and skip whatever lies before it.
  const query = { limit: String(PAGE_SIZE), min_id: after, local: server.local ? "true" : undefined };
  const page = await server.api.json<Status[]>(feed, path, query).catch((error) => {
    if (!(error instanceof Refusal) || ![401, 403, 422].includes(error.status)) throw error;
    throw new InputError(
      (option) => `${error.message}\nSet ${TOKEN} to a token that may read:statuses, or try ${option("local", true)}.`,
    );
  });
  if (!Array.isArray(page)) throw new InputError(`${server.api.base.host} does not answer as Mastodon does.`);
  return page.sort(oldestFirst);
}

/** Gives a way to wait for the next request's turn. */
function pacer(): (feed: Feed) => Promise<void> {
  let paidUntil = 0;
  return async ({ clock, signal }) => {
    paidUntil = Math.max(paidUntil, clock.now()) + PAGING.every;
    const wait = paidUntil - PAGING.atOnce * PAGING.every - clock.now();
    if (wait > 0) await clock.sleep(wait, signal);
  };
}

async function followTimeline(
  feed: Feed,
  server: Server,
  path: string,
  pause: number,
  takeTurn: ReturnType<typeof pacer>,
): Promise<void> {
  const name = `mastodon ${server.api.base.host}${path}${server.local ? " local" : ""}`;
  // The time up to which the timeline has been read, and whether more is waiting.
  let [readUntil, isBehind] = [feed.clock.now(), false];
  const stalled = (message: string) => {
    isBehind = true;
    feed.stalled(message);
  };
  try {
    for (let polls = 1; ; polls++) {
      const after = feed.position<string>(name);
      await takeTurn(feed);
      const page = await readPage({ ...feed, stalled }, server, path, after);
      const isFull = page.length >= PAGE_SIZE;
      if (after === undefined && isFull && (polls > 1 || isBehind)) {
        feed.gap(
          readUntil,
          Date.parse(page[0].created_at) || feed.clock.now(),
          "more than a page came before the first post was read",
        );
      }
      // The first page is the newest, however full.
      isBehind = isFull && after !== undefined;
      for (const status of page) {
        const post = server.read(status);
        if (post) await feed.save(post);
        await feed.advance(name, status.id);
        readUntil = Date.parse(status.created_at) || readUntil;
      }
      if (feed.position(name) === undefined && polls === EMPTY_POLLS_BEFORE_NOTICE) {
        feed.notice(
          `This timeline is empty so far. The server may hide it: try its local posts only, or set ${TOKEN}.`,
        );
      }
      if (isBehind) continue;
      readUntil = feed.clock.now();
      await feed.clock.sleep(pause, feed.signal);
    }
  } finally {
    if (isBehind)
      feed.endsBehind(
        readUntil,
        "the run ended before it had caught up with the timeline; the next goes on from there",
      );
  }
}

export function collector(selection: Selection): (feed: Feed) => Promise<void> {
  if (!selection.server) {
    throw new InputError((option) => `Name the Mastodon server, as in ${option("server", "mastodon.social")}.`, {
      code: "missing_option",
      option: "server",
    });
  }
  const token = tokenFrom(TOKEN);
  const api = new Api(serverAddress(selection.server, "https"), POLITE_BACK_OFF, token);
  const server: Server = { api, token, local: !!selection.local, read: statusReader(api.base.host, selection) };
  if (selection.recheck) return (feed) => recheck(feed, server, 0);

  const tags = selection.tags?.length ? selection.tags.map((tag) => tag.replace(/^#/, "")) : [undefined];
  const takeTurn = pacer();
  const tasks = tags.flatMap((tag) => {
    const path = `/api/v1/timelines/${tag ? `tag/${encodeURIComponent(tag)}` : "public"}`;
    const timeline = (feed: Feed) => followTimeline(feed, server, path, POLL_EVERY * tags.length, takeTurn);
    return token ? [timeline, (feed: Feed) => followChanges(feed, server, tag)] : [timeline];
  });
  return (feed) => together(feed, [...tasks, (feed) => keepRechecking(feed, server)]);
}
