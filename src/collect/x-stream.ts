// The filtered stream has no cursor. What it missed while disconnected is fetched by search.
import { InputError } from "../base/errors.ts";
import { MINUTE, SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { parseJson, Refusal } from "./http.ts";
import { Interruption, persist, SecondConnection, together, X_BACK_OFF } from "./retry.ts";
import type { XPage, XPosts } from "./x-posts.ts";
import { hasForeignRules, needsQuery, readRules, STREAM, setRule } from "./x-rules.ts";
import { SEARCH_REACH, search } from "./x-search.ts";

// Heartbeats come every 20 s, and one may be a little late.
const SILENCE = 22 * SECOND;
// Posts reach the stream some seconds after they are written, and search refuses an end nearer than 10 s.
const DELIVERY_LAG = 30 * SECOND;
const SEARCH_LAG = 12 * SECOND;
const CHECK_RULES_EVERY = MINUTE;

interface Position {
  heardAt?: number;
  missed: { from: number; to: number }[];
}

async function recover(feed: Feed, posts: XPosts, queries: string[], from: number, to: number): Promise<void> {
  const reach = feed.clock.now() - SEARCH_REACH;
  if (from < reach)
    feed.gap(from, Math.min(to, reach), "the stream was not connected, and search reaches back seven days");
  if (to <= reach) return;
  const [start_time, end_time] = [Math.max(from - DELIVERY_LAG, reach), to + SECOND].map((time) =>
    new Date(time).toISOString().replace(/\.\d+/, ""),
  );
  try {
    for (const query of queries) await search(feed, posts, { query, start_time, end_time });
  } catch (error) {
    // At the monthly cap, the stream has stopped too.
    if (!(error instanceof Refusal) || error.status === 429) throw error;
    feed.gap(Math.max(from, reach), to, `the stream was not connected, and search failed (${error.message})`);
  }
}

export async function followStream(feed: Feed, posts: XPosts, query?: string): Promise<void> {
  const { api } = posts;
  const startedAt = feed.clock.now();
  const atStart = await readRules(feed, api);
  if (!query && atStart.length === 0) throw needsQuery("Your app has no stream rules.");
  if (query && hasForeignRules(atStart, query)) {
    feed.notice("Your app has other stream rules. Their posts are not saved, but are charged and count as posts.");
  }
  const queries = query ? [query] : atStart.map(({ value }) => value);
  const name = `x stream ${queries.join(" | ")}`;
  const at = feed.position<Position>(name) ?? { missed: [] };
  // X may take a while to notice that our own last connection has ended.
  let mayBeOurs = at.heardAt !== undefined && queries.every((each) => atStart.some(({ value }) => value === each));
  // X refuses to connect without a rule, and with none, no other collector can be running.
  if (query && atStart.length === 0) await setRule(feed, api, query, []);

  const ourIds = new Set<string>();
  let [isConnected, hasStalled, checkedAt, checkAt] = [false, false, startedAt, Infinity];

  /** Call it only while connected: then the rules serve no other collector. Tells whether ours were all in place. */
  const keepRules = async (feed: Feed) => {
    const rules = await readRules(feed, api);
    const ours = rules.filter(({ value }) => queries.includes(value));
    for (const { id } of query ? [await setRule(feed, api, query, rules)] : ours) ourIds.add(id);
    [checkedAt, checkAt] = [feed.clock.now(), feed.clock.now() + CHECK_RULES_EVERY];
    return ours.length >= queries.length;
  };

  const connect = (feed: Feed) =>
    posts
      .withFields(STREAM, (fields) => api.lines(feed, STREAM, fields, SILENCE))
      .catch((error) => {
        if (!(error instanceof SecondConnection) || mayBeOurs) throw error;
        throw new InputError(
          "X allows your app one connection to the stream, and another program has it. Nothing was changed. Stop that one first, or use search.",
          { code: "in_use" },
        );
      });

  const read = async (feed: Feed, line: string) => {
    const page = parseJson<XPage>(line);
    const problem = !page?.data && page?.errors?.[0];
    if (page?.connection_issue) throw new Interruption(`X ended the stream: ${page.connection_issue}.`, "rate");
    if (problem) throw new Interruption(`X ended the stream: ${problem.title}.`);
    if (!page && line.trim()) at.missed.push({ from: feed.clock.now(), to: feed.clock.now() });
    if (!page?.matching_rules?.every(({ id }) => !ourIds.has(id))) return page && posts.save(feed, page);
    feed.pass();
    // Someone may have replaced our rule.
    checkAt = Math.min(checkAt, checkedAt + SEARCH_LAG);
  };

  const listen = (feed: Feed) => {
    const stalled = (message: string) => {
      [isConnected, hasStalled] = [false, true];
      feed.stalled(message);
    };
    return persist({ ...feed, stalled }, X_BACK_OFF, async (working) => {
      const lines = await connect(feed);
      mayBeOurs = true;
      await keepRules(feed);
      const from = at.heardAt ?? (hasStalled ? startedAt : undefined);
      if (from) at.missed.push({ from, to: feed.clock.now() });
      [at.heardAt, isConnected] = [feed.clock.now(), true];
      await feed.advance(name, at);
      for await (const line of lines) {
        await read(feed, line);
        at.heardAt = feed.clock.now();
        working();
      }
    }).catch((error) => {
      if (error instanceof Refusal) hasStalled = true;
      throw error;
    });
  };

  const fillGaps = async (feed: Feed) => {
    for (;;) {
      const [[gap], from] = [at.missed, checkedAt];
      if (isConnected && feed.clock.now() >= checkAt) {
        if (!(await keepRules(feed))) at.missed.push({ from, to: feed.clock.now() });
      } else if (gap && feed.clock.now() >= gap.to + SEARCH_LAG) {
        await recover(feed, posts, queries, gap.from, gap.to);
        at.missed.shift();
      } else await feed.clock.sleep(SECOND, feed.signal);
    }
  };

  try {
    await together(feed, [listen, fillGaps]);
  } finally {
    const unfilled = "the stream was not connected, and the run ended before search had filled in; the next run will";
    for (const { from, to } of at.missed) feed.gap(from, to, unfilled);
    if (hasStalled && !isConnected)
      feed.endsBehind(at.heardAt ?? startedAt, at.heardAt ? unfilled : "the stream could not be connected");
  }
}
