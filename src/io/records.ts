import { blockOfTexts } from "./block.ts";
import { KNOWN_EXPORTS } from "./exports/known.ts";
import { expandWith, postsOfPage } from "./formats/json/pages.ts";
import { RecordRows } from "./formats/json/rows.ts";
import type { Rows } from "./rows.ts";

/** Reads what a service's API sent, pages included, as the same export would be read from a file. */
export function rowsOfReplies(replies: readonly unknown[], source: "X API v2" | "Mastodon"): Rows {
  const { roles = {}, html } = KNOWN_EXPORTS.find(({ name }) => name === source) ?? {};
  const block = expandWith(blockOfTexts(replies.map((reply) => JSON.stringify(reply))), postsOfPage);
  return new RecordRows(block, { syntax: "json", delimiter: ",", columns: [], roles, html, timeZone: "UTC" });
}
