// Finds where the posts of a JSON text stand: a record each, in pages, or in one list inside a single object.
import { type Block, lineEndOf, type Scanner } from "../../block.ts";
import { isTextName } from "../../columns/names.ts";
import { MAX_ROW_BYTES, OPENING_BYTES, SAMPLE_ROWS } from "../../limits.ts";
import { namingCells, PANDAS_SPLIT, rowsOfFrame } from "./frames.ts";
import { expandWith, parsedAt, postsOfPage } from "./pages.ts";
import { LineScanner, ValueScanner } from "./scanners.ts";
import { isObject } from "./text.ts";

const ARCHIVE_PREFIX = /^\s*window\.YTD\.[\w.]+\s*=/;

/** Exports that are one object of any size, and the key of their lists of posts. */
const KNOWN_LISTS: [opening: RegExp, key: string][] = [
  [/^\s*\{\s*"about":\s*"(Here is the data you requested|[^"]*Telegram)/, "messages"],
  [/^[^[]*"type":\s*"(\w+_(chat|group|supergroup|channel)|saved_messages)"[^[]*"messages":\s*\[/, "messages"],
  [/^\s*\{\s*"guild":\s*\{[\s\S]*"messages":\s*\[/, "messages"],
  [/"type":\s*"OrderedCollection(Page)?"[^[]*"orderedItems":\s*\[/, "orderedItems"],
  [/^\s*\{\s*"schema":\s*\{\s*"fields":/, "data"],
  [PANDAS_SPLIT, "data"],
];

interface JsonRecords {
  newScanner(): Scanner;
  expand?(block: Block, maxRows?: number): Block;
  listKey?: string;
  onlyList?: string;
}

/** `text` is the column that was asked for. */
export function jsonRecords(head: Buffer, final: boolean, format: "json" | "jsonl", text?: string): JsonRecords {
  // pandas' `to_dict` puts the whole index before the columns' names.
  const indexFirst = /^\s*\{\s*"index":\s*\[/.test(head.toString(undefined, 0, 64));
  const opening = head.toString(undefined, 0, indexFirst ? MAX_ROW_BYTES : OPENING_BYTES);
  const knownKey = /^\s*\{/.test(opening) ? KNOWN_LISTS.find(([sign]) => sign.test(opening))?.[1] : undefined;
  const huge = knownKey ? undefined : hugeList(head, opening);
  const listKey = knownKey ?? huge?.key;
  const prefix = ARCHIVE_PREFIX.exec(opening)?.[0].length ?? 0;
  const newScanner = () =>
    listKey || format === "json"
      ? new ValueScanner(prefix, listKey, huge?.firstMember)
      : new LineScanner(lineEndOf(head), true);

  const { block } = newScanner().scan(head, final, SAMPLE_ROWS);
  const records = Array.from(block.lines, (_, row) => parsedAt(block, row));
  const expandBy = (postsOf: (record: unknown) => object[] | undefined) => ({
    newScanner,
    listKey,
    expand: (found: Block, maxRows?: number) => expandWith(found, postsOf, maxRows),
  });
  if (Array.isArray(records[0])) return expandBy(namingCells(records[0], opening));
  if (knownKey) return { newScanner, listKey };
  if (records.length === 1 && rowsOfFrame(records[0])) return expandBy(rowsOfFrame);
  const posts = records.map(postsOfPage).find((found) => found?.length);
  const onlyList = huge?.firstMember ? undefined : huge?.key;
  return { ...(posts && holdsField(posts, text) ? expandBy(postsOfPage) : { newScanner, listKey }), onlyList };
}

/** Not when the text that was asked for is only in the records as they stand. */
function holdsField(posts: object[], text: string | undefined): boolean {
  if (text === undefined || /^\d+$/.test(text)) return true;
  const key = text.split(".")[0].toLowerCase();
  return posts.some((post) => Object.keys(post).some((name) => name.toLowerCase() === key));
}

/** For an object too large to parse whole: its first list whose first item is a post. */
function hugeList(head: Buffer, opening: string): { key: string; firstMember?: string } | undefined {
  if (head.length <= MAX_ROW_BYTES || !/^\s*\{/.test(opening)) return undefined;
  const keys = new Set(Array.from(opening.matchAll(/"([\w -]+)":\s*\[\s*\{/g), ([, key]) => key));
  for (const key of keys) {
    const first = parsedAt(new ValueScanner(0, key).scan(head, false, 1).block, 0);
    if (!isObject(first) || !postsOfPage({ [key]: [first] })) continue;
    // Any other key may be a product or a search, the first of many.
    return isTextName(key) || /^(data|results|items)$/.test(key)
      ? { key }
      : { key, firstMember: Object.keys(first)[0] };
  }
  return undefined;
}
