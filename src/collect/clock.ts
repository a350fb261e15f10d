import { setTimeout as delay } from "node:timers/promises";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const LONGEST_TIMER = 2 ** 31 - 1;

/** All of a collector's waiting goes through this, so that a test can skip it. */
export interface Clock {
  now(): number;
  /** Rejects when the signal fires. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** Calls `ring` after a time, unless the returned function is called first. */
  alarm(ms: number, ring: () => void): () => void;
}

export const realClock: Clock = {
  now: Date.now,
  sleep: (ms, signal) => delay(Math.max(0, ms), undefined, { signal }),
  alarm(ms, ring) {
    let timer: NodeJS.Timeout;
    const wait = (left: number) => {
      timer = left > LONGEST_TIMER ? setTimeout(wait, LONGEST_TIMER, left - LONGEST_TIMER) : setTimeout(ring, left);
    };
    wait(ms);
    return () => clearTimeout(timer);
  },
};
