// The filtered stream has no cursor. What it missed while disconnected is fetched by search.
import { InputError } from "../base/errors.ts";
import { SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { type Api, parseJson, Refusal } from "./http.ts";
import { Interruption, persist, together, X_BACK_OFF } from "./retry.ts";
import type { XPage, XPosts } from "./x-posts.ts";
import { SEARCH_REACH, search } from "./x-search.ts";

const STREAM = "/2/tweets/search/stream";
const RULE_TAG = "tonemill";
// Heartbeats come every 20 s, and one may be a little late.
const SILENCE = 22 * SECOND;
// Posts reach the stream some seconds after they are written, and search refuses an end nearer than 10 s.
const DELIVERY_LAG = 30 * SECOND;
const SEARCH_LAG = 12 * SECOND;

interface Rule {
  id: string;
  value: string;
  tag?: string;
}

interface Position {
  heardAt?: number;
  missed: { from: number; to: number }[];
}

/** Makes `query` our one rule, leaving the app's other rules alone. Returns the rules to collect by. */
async function setRule(feed: Feed, api: Api, query?: string): Promise<Rule[]> {
  type Reply = { data?: Rule[]; errors?: { title?: string; details?: string[] }[] };
  const ask = (change?: object) => api.json<Reply>(feed, `${STREAM}/rules`, {}, change);
  const { data: rules = [] } = await ask();
  if (!query) {
    if (rules.length) return rules;
    throw new InputError("Your app has no stream rules. Say what to collect with --keyword or --query.");
  }
  const others = rules.filter((rule) => rule.value !== query);
  const outdated = others.filter((rule) => rule.tag === RULE_TAG).map((rule) => rule.id);
  if (outdated.length) await ask({ delete: { ids: outdated } });
  if (others.length > outdated.length) {
    feed.notice("Your app has other stream rules. Their posts are not saved, but are charged and count as posts.");
  }
  const existing = rules.filter((rule) => rule.value === query);
  if (existing.length) return existing;
  const { data, errors = [] } = await ask({ add: [{ value: query, tag: RULE_TAG }] });
  if (data?.length) return data;
  throw new InputError(
    `X refused the rule ${query}: ${errors.flatMap((error) => error.details ?? error.title).join(" ")}`,
  );
}

async function recover(feed: Feed, posts: XPosts, rules: Rule[], from: number, to: number): Promise<void> {
  const reach = feed.clock.now() - SEARCH_REACH;
  if (from < reach)
    feed.gap(from, Math.min(to, reach), "the stream was not connected, and search reaches back seven days");
  if (to <= reach) return;
  const [start_time, end_time] = [Math.max(from - DELIVERY_LAG, reach), to + SECOND].map((time) =>
    new Date(time).toISOString().replace(/\.\d+/, ""),
  );
  try {
    for (const { value } of rules) await search(feed, posts, { query: value, start_time, end_time });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    feed.gap(Math.max(from, reach), to, `the stream was not connected, and search failed (${error.message})`);
  }
}

export async function followStream(feed: Feed, posts: XPosts, query?: string): Promise<void> {
  const rules = await setRule(feed, posts.api, query);
  const name = `x stream ${rules.map((rule) => rule.value).join(" | ")}`;
  const at = feed.position<Position>(name) ?? { missed: [] };

  const listen = (feed: Feed) =>
    persist(feed, X_BACK_OFF, async (working) => {
      const lines = await posts.withFields((fields) => posts.api.lines(feed, STREAM, fields, SILENCE));
      if (at.heardAt) at.missed.push({ from: at.heardAt, to: feed.clock.now() });
      at.heardAt = feed.clock.now();
      await feed.advance(name, at);
      for await (const line of lines) {
        const page = parseJson<XPage>(line);
        const problem = !page?.data && page?.errors?.[0];
        if (page?.connection_issue) throw new Interruption(`X ended the stream: ${page.connection_issue}.`, "rate");
        if (problem) throw new Interruption(`X ended the stream: ${problem.title}.`);
        const foreign = page?.matching_rules?.every((match) => rules.every((rule) => rule.id !== match.id));
        if (foreign) feed.pass();
        else if (page) await posts.save(feed, page);
        at.heardAt = feed.clock.now();
        working();
      }
    });

  const fillGaps = async (feed: Feed) => {
    for (;;) {
      const [gap] = at.missed;
      if (gap && feed.clock.now() >= gap.to + SEARCH_LAG) {
        await recover(feed, posts, rules, gap.from, gap.to);
        at.missed.shift();
      } else await feed.clock.sleep(SECOND, feed.signal);
    }
  };

  try {
    await together(feed, [listen, fillGaps]);
  } finally {
    for (const { from, to } of at.missed) {
      feed.gap(
        from,
        to,
        "the stream was not connected, and the run ended before search had filled in; the next run will",
      );
    }
  }
}
