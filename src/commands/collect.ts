import * as z from "zod/mini";
import { unknownChoice } from "../base/errors.ts";
import { checkOptions } from "../base/options.ts";
import { type Collected, runCollector } from "../collect/collect.ts";
import { SERVICES, type Service } from "../collect/feed.ts";
import { collectOptions } from "../collect/options.ts";

export const collectSchema = z.strictObject(collectOptions);

export type CollectOptions = z.infer<typeof collectSchema>;
export type { Collected };

/**
 * Saves live posts as JSON Lines, through disconnects and restarts, and removes those that their authors delete.
 * Tokens come from `X_BEARER_TOKEN` and `MASTODON_ACCESS_TOKEN`.
 *
 * @example
 * const { saved, gaps } = await collect("bluesky", { keywords: ["measles"], seconds: 3600, output: "posts.jsonl" });
 */
export async function collect(service: Service, given?: CollectOptions): Promise<Collected> {
  const options = checkOptions(collectSchema, given);
  if (!SERVICES.includes(service)) throw unknownChoice("service", service, SERVICES);
  return runCollector(service, options);
}
