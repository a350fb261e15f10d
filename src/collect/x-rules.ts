// The stream's rules belong to the app, not to a connection: changing them changes what any running collector gets.
import { InputError } from "../base/errors.ts";
import type { Feed } from "./feed.ts";
import type { Api } from "./http.ts";

export const STREAM = "/2/tweets/search/stream";
const RULE_TAG = "tonemill";

export interface Rule {
  id: string;
  value: string;
  tag?: string;
}

interface Reply {
  data?: Rule[];
  errors?: { title?: string; details?: string[] }[];
}

export function needsQuery(cause: string): InputError {
  return new InputError((option) => `${cause} Add ${option("keywords")} or ${option("query")}.`, {
    code: "missing_option",
    option: "keywords",
  });
}

export async function readRules(feed: Feed, api: Api): Promise<Rule[]> {
  return (await api.json<Reply>(feed, `${STREAM}/rules`)).data ?? [];
}

/** Makes `query` our one rule, leaving the app's other `rules` alone. */
export async function setRule(feed: Feed, api: Api, query: string, rules: Rule[]): Promise<Rule> {
  const change = (body: object) => api.json<Reply>(feed, `${STREAM}/rules`, {}, body);
  const others = rules.filter((rule) => rule.value !== query);
  const outdated = others.filter((rule) => rule.tag === RULE_TAG).map((rule) => rule.id);
  if (outdated.length) await change({ delete: { ids: outdated } });
  const existing = rules.find((rule) => rule.value === query);
  if (existing) return existing;
  const { data, errors = [] } = await change({ add: [{ value: query, tag: RULE_TAG }] });
  if (data?.length) return data[0];
  throw new InputError(
    `X refused the rule ${query}: ${errors.flatMap((error) => error.details ?? error.title).join(" ")}`,
  );
}

export const hasForeignRules = (rules: Rule[], query: string) =>
  rules.some(({ value, tag }) => value !== query && tag !== RULE_TAG);
