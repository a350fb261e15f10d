import { MINUTE, SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";

/** A failure that may pass, so that the request is worth making again. */
export class Interruption extends Error {
  constructor(
    message: string,
    readonly kind: "network" | "server" | "rate" = "network",
    /** The time before which the service asked not to be called. */
    readonly notBefore = 0,
  ) {
    super(message);
  }
}

/** The service allows one connection, and has one. */
export class SecondConnection extends Interruption {}

/** Milliseconds before the nth retry in a row. */
export type BackOff = (kind: Interruption["kind"], attempt: number) => number;

const doubling = (first: number, last: number, attempt: number) => Math.min(last, first * 2 ** (attempt - 1));

/** The schedule that X prescribes. A dropped connection is retried at once. */
export const X_BACK_OFF: BackOff = (kind, attempt) => {
  if (kind === "network") return Math.min(16 * SECOND, 250 * (attempt - 1));
  return kind === "server" ? doubling(5 * SECOND, 320 * SECOND, attempt) : doubling(MINUTE, 16 * MINUTE, attempt);
};

/** For the services that prescribe none. */
export const POLITE_BACK_OFF: BackOff = (kind, attempt) =>
  kind === "rate" ? doubling(5 * SECOND, 5 * MINUTE, attempt) : doubling(SECOND, MINUTE, attempt);

/** Repeats `attempt` until it ends without an `Interruption`. It calls `working` to show that a connection is sound. */
export async function persist<T>(
  feed: Feed,
  backOff: BackOff,
  attempt: (working: () => void) => Promise<T>,
): Promise<T> {
  let failures: Partial<Record<Interruption["kind"], number>> = {};
  for (;;) {
    try {
      return await attempt(() => {
        failures = {};
      });
    } catch (error) {
      feed.signal.throwIfAborted();
      if (!(error instanceof Interruption)) throw error;
      const inARow = (failures[error.kind] ?? 0) + 1;
      failures[error.kind] = inARow;
      const asked = error.notBefore - feed.clock.now();
      const wait = asked > 0 ? asked : backOff(error.kind, inARow);
      feed.stalled(`${error.message} Trying again ${wait ? `in ${Math.ceil(wait / 100) / 10} s` : "now"}.`);
      await feed.clock.sleep(wait, feed.signal);
    }
  }
}

/** Passes on a connection's messages. When they end, fail or fall silent, it closes the connection and says so. */
export async function* untilSilent<T>(
  feed: Feed,
  messages: AsyncIterable<T>,
  limit: number,
  close: () => void,
): AsyncGenerator<T, never> {
  let reason = "The connection was closed.";
  const watch = () =>
    feed.clock.alarm(limit, () => {
      reason = `Nothing arrived for ${limit / SECOND} s.`;
      close();
    });
  let stopWatching = watch();
  try {
    for await (const message of messages) {
      stopWatching();
      yield message;
      stopWatching = watch();
    }
  } catch {
    // A broken connection is handled like a closed one.
  } finally {
    stopWatching();
    close();
  }
  throw new Interruption(reason);
}

/** Runs tasks side by side. The first failure stops the others, and is thrown once they have ended. */
export async function together(feed: Feed, tasks: ((feed: Feed) => Promise<unknown>)[]): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([feed.signal, failure.signal]);
  await Promise.all(tasks.map((task) => task({ ...feed, signal }).catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
}
