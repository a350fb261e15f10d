import type { Writable } from "node:stream";
import { InputError, unknownChoice } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { type Clock, realClock, SECOND } from "./clock.ts";
import { type Feed, type Gap, SERVICES, type Selection, type Service } from "./feed.ts";
import type { Store } from "./store.ts";

export interface CollectOptions extends Selection {
  /** A JSON Lines file, which is continued if it exists, or a stream. */
  output: string | Writable;
  /** Where to keep the position. For a file, the default is beside it. */
  cursor?: string;
  /** Stop at this many posts, counting those from earlier runs into the same file. X requires it. */
  maxPosts?: number;
  /** Stop after this many seconds. */
  seconds?: number;
  /** Stops the run in good order. */
  signal?: AbortSignal;
  /** Hears of retries, waits and gaps. */
  onNotice?: (message: string) => void;
  onProgress?: OnProgress;
  clock?: Clock;
}

export interface Collected {
  /** What this run did. */
  saved: number;
  edited: number;
  deleted: number;
  gaps: Gap[];
  /** Posts now held, with those from earlier runs. */
  total: number;
  stoppedBy: "count" | "time" | "signal" | "end";
}

const COLLECTORS = {
  bluesky: () => import("./bluesky.ts"),
  mastodon: () => import("./mastodon.ts"),
  x: () => import("./x.ts"),
};
const ONLY_FOR: Partial<Record<keyof Selection, [flag: string, ...Service[]]>> = {
  tags: ["--tag", "mastodon"],
  local: ["--local", "mastodon"],
  search: ["--search", "x"],
  query: ["--query", "x"],
  recheck: ["--recheck", "mastodon", "x"],
};
// A deletion rewrites the whole file, so checkpoints grow rarer as it grows.
const RESTS_PER_CHECKPOINT = 20;

function check(service: Service, options: CollectOptions): void {
  if (!SERVICES.includes(service)) throw unknownChoice("service", service, SERVICES);
  for (const [option, [flag, ...services]] of Object.entries(ONLY_FOR)) {
    if (options[option as keyof Selection] && !services.includes(service)) {
      throw new InputError(`${flag} is for ${services.join(" and ")}, not ${service}.`);
    }
  }
  if (service === "x" && !options.maxPosts) {
    throw new InputError("X charges for each post read. Say how many you will pay for with --max-posts.");
  }
  if (options.keywords?.some((keyword) => !keyword.trim())) throw new InputError("A keyword cannot be empty.");
  const unknown = options.languages?.find((code) => !/^[a-z]{2,3}(-\w+)*$/i.test(code));
  if (unknown !== undefined) throw new InputError(`"${unknown}" is not a language code, such as en or pt.`);
  if (typeof options.output === "string" && !/\.(jsonl|ndjson)$/i.test(options.output)) {
    throw new InputError(`Posts are saved as JSON Lines, so give ${options.output} a name that ends in .jsonl.`);
  }
}

function feedInto(store: Store, result: Collected, options: CollectOptions, clock: Clock, stop: AbortController): Feed {
  const { maxPosts = Infinity, onNotice: notice = () => {} } = options;
  const remaining = () => maxPosts - (options.recheck ? 0 : store.counted);
  const remove = async (id: string) => {
    if (await store.remove(id)) result.deleted++;
  };
  const stopWhenFull = () => remaining() <= 0 && stop.abort("count");
  stopWhenFull();
  return {
    clock,
    signal: stop.signal,
    remaining,
    notice,
    remove,
    saved: () => store.posts.values(),
    idOfStatus: (status) => store.idsByStatus.get(status),
    async save(post) {
      stopWhenFull();
      stop.signal.throwIfAborted();
      if (await store.add(post)) result.saved++;
      options.onProgress?.({ stage: "Collecting", done: store.counted, total: options.maxPosts });
      stopWhenFull();
    },
    pass() {
      store.cursor.uncounted++;
      stopWhenFull();
    },
    async edit(post) {
      if (await store.edit(post)) result.edited++;
    },
    async removeAuthor(author) {
      for (const id of store.idsBy(author)) await remove(id);
    },
    position: <Position>(name: string) => store.cursor.positions[name] as Position | undefined,
    async advance(name, position) {
      const first = !(name in store.cursor.positions);
      store.cursor.positions[name] = position;
      if (first) await store.checkpoint();
    },
    gap(from, to, reason) {
      const gap = { from: new Date(from).toISOString(), to: new Date(to).toISOString(), reason };
      result.gaps.push(gap);
      store.cursor.gaps.push(gap);
      notice(`Gap from ${gap.from} to ${gap.to}: ${reason}.`);
    },
  };
}

async function keepCheckpoints(store: Store, stop: AbortController): Promise<void> {
  for (let took = 0; ; ) {
    await realClock.sleep(Math.max(SECOND, took * RESTS_PER_CHECKPOINT), stop.signal);
    const started = performance.now();
    await store.checkpoint();
    took = performance.now() - started;
  }
}

/**
 * Saves live posts as JSON Lines, through disconnects and restarts, and removes those that their authors delete.
 * Tokens come from `X_BEARER_TOKEN` and `MASTODON_ACCESS_TOKEN`.
 *
 * @example
 * const { saved, gaps } = await collect("bluesky", { keywords: ["measles"], seconds: 3600, output: "posts.jsonl" });
 */
export async function collect(service: Service, options: CollectOptions): Promise<Collected> {
  check(service, options);
  const { clock = realClock, seconds, signal } = options;
  const run = (await COLLECTORS[service]()).collector(options);
  const store = await (await import("./store.ts")).Store.open(options.output, options.cursor);
  const result: Collected = { saved: 0, edited: 0, deleted: 0, gaps: [], total: 0, stoppedBy: "end" };

  // The first reason to stop stands: a word, or the error to throw.
  const stop = new AbortController();
  const interrupt = () => stop.abort("signal");
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);
  const cancelAlarm = seconds === undefined ? undefined : clock.alarm(seconds * SECOND, () => stop.abort("time"));
  const feed = feedInto(store, result, options, clock, stop);
  const tasks = stop.signal.aborted ? [] : [run(feed), keepCheckpoints(store, stop)];
  await Promise.all(
    tasks.map((task) =>
      task.then(
        () => stop.abort("end"),
        (error) => stop.abort(error),
      ),
    ),
  );
  cancelAlarm?.();
  signal?.removeEventListener("abort", interrupt);
  await store.close();
  if (stop.signal.reason instanceof Error) throw stop.signal.reason;
  return { ...result, total: store.posts.size, stoppedBy: stop.signal.reason };
}
