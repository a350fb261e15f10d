// An API's reply holds many posts in one JSON object. Here each post becomes a row of its own.
import { asBuffer, type Block, blockOfTexts } from "../../block.ts";
import { isTextName } from "../../columns/names.ts";
import { MAX_NESTING } from "../../limits.ts";
import { isObject, nestsDeeperThan, parseExactly } from "./text.ts";

type Json = Record<string, unknown>;

const PROSE = /^(\S+ ){5}/;

const objectsIn = (value: unknown): Json[] => (Array.isArray(value) ? value : [value]).filter(isObject);

/** The posts in a record, or undefined when the record is no page. */
function postsOfPage(page: unknown): Json[] | undefined {
  if (!isObject(page)) return undefined;
  const data = objectsIn(page.data);
  const fromX = typeof data[0]?.id === "string" && typeof data[0].text === "string" && !("source_platform" in page);
  if (fromX && !hasText(page) && (isObject(page.includes) || Object.keys(page).every(isEnvelopeKey))) {
    return withIncludes(data, isObject(page.includes) ? page.includes : {});
  }
  if (isObject(page.meta) && page.meta.result_count === 0) return [];
  if (page.kind === "Listing") return objectsIn(data[0]?.children).flatMap((child) => objectsIn(child.data));
  if (page.kind === "youtube#commentThread") {
    const replies = objectsIn(objectsIn(page.replies)[0]?.comments);
    return [...objectsIn(objectsIn(page.snippet)[0]?.topLevelComment), ...replies];
  }
  // A record with prose of its own is a post, whatever lists it has.
  if (hasText(page) || Object.values(page).some((value) => typeof value === "string" && PROSE.test(value)))
    return undefined;
  const lists = Object.values(page).filter((value) => Array.isArray(value) && objectsIn(value).some(isPostLike));
  return lists.length === 1 ? objectsIn(lists[0]).flatMap((item) => postsOfPage(item) ?? [item]) : undefined;
}

const isEnvelopeKey = (key: string) => ["data", "meta", "errors", "matching_rules", "__twarc"].includes(key);

function hasText(record: Json): boolean {
  return Object.entries(record).some(([key, value]) => typeof value === "string" && isTextName(key));
}

function isPostLike(record: Json): boolean {
  return hasText(record) || isObject(record.snippet) || isObject(record.record) || isObject(record.post);
}

/** Joins authors, places and reposted posts to X's posts, as twarc's flattening does. */
function withIncludes(posts: Json[], includes: Json): Json[] {
  const byId = (list: unknown) => new Map(objectsIn(list).map((item) => [item.id, item]));
  const [users, places, others] = [includes.users, includes.places, includes.tweets ?? includes.posts].map(byId);
  return posts.map((post) => {
    const joined: Json = { ...post, author: users.get(post.author_id) ?? post.author };
    if (isObject(post.geo)) joined.geo = { ...places.get(post.geo.place_id), ...post.geo };
    for (const key of ["referenced_tweets", "referenced_posts"].filter((name) => name in post)) {
      joined[key] = objectsIn(post[key]).map((reference) => ({ ...others.get(reference.id), ...reference }));
    }
    return joined;
  });
}

/** A row's posts, or undefined when it is no page or no valid JSON. */
export function postsOfRow({ bytes, offsets }: Block, row: number): Json[] | undefined {
  const json = asBuffer(bytes).toString(undefined, offsets[2 * row], offsets[2 * row + 1]);
  try {
    return nestsDeeperThan(json, MAX_NESTING) ? undefined : postsOfPage(parseExactly(json));
  } catch {
    // It is marked as malformed where rows are read.
    return undefined;
  }
}

export function expandPages(block: Block): Block {
  const bytes = asBuffer(block.bytes);
  const texts: string[] = [];
  const lines: number[] = [];
  for (const [row, line] of block.lines.entries()) {
    const posts = postsOfRow(block, row)?.map((post) => JSON.stringify(post));
    for (const text of posts ?? [bytes.toString(undefined, block.offsets[2 * row], block.offsets[2 * row + 1])]) {
      texts.push(text);
      lines.push(line);
    }
  }
  return blockOfTexts(texts, lines);
}
