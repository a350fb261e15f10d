// Bluesky's Jetstream, version 2: every event of the network in sequence, replayed from a cursor for about 36 hours.
import { apply, type Event, POSTS, type Replays } from "./bluesky-events.ts";
import { MINUTE, SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { postFilter } from "./filter.ts";
import { parseJson, Refusal, serverAddress } from "./http.ts";
import type { Selection } from "./options.ts";
import { Interruption, POLITE_BACK_OFF, persist } from "./retry.ts";
import { subscribe } from "./socket.ts";

const DEFAULT_SERVER = "jetstream.us-east.bsky.network";
const PATH = "/xrpc/network.bsky.jetstream.subscribeEvents";
// Dozens of posts come each second, so a quiet connection is a dead one, and a longer step in time is a jump.
const SILENCE = 30 * SECOND;
const LONGEST_STEP = MINUTE;
const FAR_BEHIND = 5 * MINUTE;

const EXPIRED = "the server no longer has these posts and deletions";
const RENUMBERED = "the server began to number its events anew";

interface Position {
  seq: number;
  time: number;
  /** The least that the server's times have been behind our clock, which is their difference when we keep up. */
  lag?: number;
  replays?: Replays;
}

/** Whether an event is not from the sequence that `last` is from. A connection starts with `last` itself, or the next. */
function isRenumbered(last: Position, { seq, time }: Position, isFirst: boolean): boolean {
  if (isFirst) return seq < last.seq || Math.abs(time - last.time) > (seq === last.seq ? SECOND : LONGEST_STEP);
  return seq <= last.seq && time > last.time;
}

export function collector(selection: Selection): (feed: Feed) => Promise<void> {
  const url = new URL(`${PATH}?collections=${POSTS}`, serverAddress(selection.server ?? DEFAULT_SERVER, "wss"));
  // Each server numbers events in its own way.
  const name = `bluesky ${url.host}`;
  const wanted = postFilter(selection);

  return async (feed) => {
    const startedAt = feed.clock.now();
    let last = feed.position<Position>(name);
    /** Why the number in `last` is of no use. Its time then serves instead. */
    let lost: string | undefined;
    let isStalled = false;

    const connect = async (): Promise<AsyncIterable<string>> => {
      // A time, unlike a number, is moved forward to the oldest event that the server still has.
      if (last) url.searchParams.set("cursor", String(lost ? last.time * 1000 : last.seq));
      try {
        return await subscribe(feed, url, SILENCE, last !== undefined);
      } catch (error) {
        if (lost || !(error instanceof Refusal && error.message.includes("CursorTooOld"))) throw error;
        lost = EXPIRED;
        return connect();
      }
    };

    const take = async (event: Event, { seq, time }: Position) => {
      if (lost && last) feed.gap(last.time, time, lost);
      if (isStalled && !last) feed.gap(startedAt, feed.clock.now(), "the server could not be reached at first");
      lost = undefined;
      const replays = last?.replays ?? { since: last?.time ?? time, accounts: {} };
      const lag = Math.min(last ? (last.lag ?? 0) : Infinity, feed.clock.now() - time);
      if (!last) await feed.advance(name, { seq: seq - 1, time, lag, replays });
      await apply(feed, event, time, wanted, replays);
      last = { seq, time, lag, replays };
      await feed.advance(name, last);
    };

    const listen = async (working: () => void) => {
      let isFirst = true;
      const messages = await connect();
      // Until a first event has come, there is nothing to catch up from.
      if (last) isStalled = false;
      for await (const message of messages) {
        const frame = parseJson<{ payload?: Event; error?: string }>(message);
        if (frame?.error) throw new Interruption(`${url.host} ended the stream: ${frame.error}.`);
        const event = frame?.payload;
        if (event?.name === "OutdatedCursor") lost ??= EXPIRED;
        const position =
          event?.seq === undefined
            ? undefined
            : { seq: event.seq, time: Date.parse(event.witnessedAt ?? event.time) || feed.clock.now() };
        if (last && !lost && (position ? isRenumbered(last, position, isFirst) : event?.name === "FutureCursor")) {
          lost = RENUMBERED;
          throw new Interruption(`${url.host} numbers its events anew.`);
        }
        if (!event || !position) continue;
        isFirst = false;
        if (!lost && last && position.seq <= last.seq) continue;
        await take(event, position);
        isStalled = false;
        working();
      }
    };

    const stalled = (message: string) => {
      isStalled = true;
      feed.stalled(message);
    };
    try {
      await persist({ ...feed, stalled }, POLITE_BACK_OFF, listen);
    } finally {
      if (!last && isStalled) feed.endsBehind(startedAt, "the server could not be reached");
      else if (last && (isStalled || lost || feed.clock.now() - last.time - (last.lag ?? 0) > FAR_BEHIND)) {
        feed.endsBehind(last.time, "the run ended before it had caught up; another within 36 hours will");
      }
    }
  };
}
