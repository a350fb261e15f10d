import { InputError } from "../base/errors.ts";
import { type Clock, realClock, SECOND } from "./clock.ts";
import type { Feed, Gap, Service } from "./feed.ts";
import { type CollectOptions, DURATION, type Selection } from "./options.ts";
import type { Store } from "./store.ts";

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
const ONLY_FOR: Partial<Record<keyof Selection, Service[]>> = {
  tags: ["mastodon"],
  local: ["mastodon"],
  search: ["x"],
  query: ["x"],
  recheck: ["mastodon", "x"],
};
const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 };
// A deletion rewrites the whole file, so checkpoints grow rarer as it grows.
const RESTS_PER_CHECKPOINT = 20;

function check(service: Service, options: CollectOptions): void {
  for (const [name, services] of Object.entries(ONLY_FOR)) {
    if (options[name as keyof Selection] && !services.includes(service)) {
      throw new InputError((option) => `${option(name)} is for ${services.join(" and ")}, not ${service}.`, {
        option: name,
      });
    }
  }
  if (service === "x" && !options.maxPosts) {
    throw new InputError(
      (option) => `X charges for each post read. Say how many you will pay for with ${option("maxPosts")}.`,
      {
        code: "missing_option",
        option: "maxPosts",
      },
    );
  }
  const { keywords, languages, output } = options;
  if (keywords?.some((keyword) => !keyword.trim()))
    throw new InputError("A keyword cannot be empty.", { option: "keywords" });
  const unknown = languages?.find((code) => !/^[a-z]{2,3}(-\w+)*$/i.test(code));
  if (unknown !== undefined)
    throw new InputError(`"${unknown}" is not a language code, such as en or pt.`, { option: "languages" });
  if (typeof output === "string" && !/^-$|\.(jsonl|ndjson)$/i.test(output)) {
    throw new InputError(`Posts are saved as JSON Lines, so give ${output} a name that ends in .jsonl.`, {
      option: "output",
    });
  }
}

function secondsOf({ seconds, duration = "" }: CollectOptions): number | undefined {
  const [, amount, unit = "s"] = DURATION.exec(duration) ?? [];
  return amount ? Number(amount) * SECONDS[unit as keyof typeof SECONDS] : seconds;
}

function feedInto(store: Store, result: Collected, options: CollectOptions, clock: Clock, stop: AbortController): Feed {
  const { maxPosts = Infinity, onNotice: notice = () => {} } = options;
  const remaining = () => maxPosts - (options.recheck ? 0 : store.counted);
  const suspended = new Set<string>();
  const gap = (from: number, to: number, reason: string) => {
    const stretch = { from: new Date(from).toISOString(), to: new Date(Math.max(from, to)).toISOString(), reason };
    result.gaps.push(stretch);
    store.cursor.gaps.push(stretch);
    notice(`Gap from ${stretch.from} to ${stretch.to}: ${reason}.`);
  };
  const stopWhenFull = () => remaining() <= 0 && stop.abort("count");
  stopWhenFull();
  return {
    clock,
    signal: stop.signal,
    remaining,
    notice,
    stalled: notice,
    async remove(id) {
      if (await store.remove(id)) result.deleted++;
    },
    async suspend(id) {
      if (!(await store.remove(id, { forGood: false }))) return;
      suspended.add(id);
      result.deleted++;
    },
    saved: () => store.posts.values(),
    idOfStatus: (status) => store.idsByStatus.get(status),
    async save(post) {
      stopWhenFull();
      stop.signal.throwIfAborted();
      const isNew = await store.add(post);
      if (suspended.delete(post.id)) result.deleted--;
      else if (isNew) result.saved++;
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
    idsBy: (author) => store.idsBy(author),
    position: <Position>(name: string) => store.cursor.positions[name] as Position | undefined,
    async advance(name, position) {
      const first = !(name in store.cursor.positions);
      store.cursor.positions[name] = position;
      if (first) await store.checkpoint();
    },
    gap,
    endsBehind(from, reason, to = clock.now()) {
      if (stop.signal.reason !== "count") gap(from, to, reason);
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

export async function runCollector(service: Service, options: CollectOptions): Promise<Collected> {
  check(service, options);
  const { clock = realClock, output = "-", signal } = options;
  const seconds = secondsOf(options);
  const run = (await COLLECTORS[service]()).collector(options);
  const store = await (await import("./store.ts")).Store.open(output === "-" ? process.stdout : output, options.cursor);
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
