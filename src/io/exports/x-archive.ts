// An X archive cuts its long posts short in `tweets.js`, and keeps them whole in `note-tweet.js`, under other ids.
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Block } from "../block.ts";
import type { Records } from "../detect.ts";
import { expandWith } from "../formats/json/pages.ts";
import { RecordRows } from "../formats/json/rows.ts";
import { isObject, tryParse } from "../formats/json/text.ts";

export const ARCHIVE_POSTS = /^tweets?(-part\d+)?\.js$/;
export const ARCHIVE_LONG_POSTS = /^note-tweets?(-part\d+)?\.js$/;

const CUT_SHORT = /^(?!RT @)[\s\S]{200,}…( https:\/\/t\.co\/\w+)*$/;
const OPENING_LETTERS = 16;
const MOST_APART_MS = 60_000;

interface LongPost {
  createdAt: string;
  core: { text: string };
}

/** What both copies of a post begin with. They differ in leading mentions, links and entities. */
function openingOf(text: string): string {
  return text.replace(/@\w+|https?:\S+|&\w+;|[\s&<>…]/g, "").slice(0, OPENING_LETTERS);
}

/** Gives the long posts of an archive their whole text, as `note_tweet.text`. Other records pass as they are. */
export async function withLongPosts(records: Records, path: string): Promise<Records> {
  const { sample, layout } = records;
  if (!path.endsWith(".js") || records.expand || layout.syntax !== "json") return records;
  const texts = [...sample.cells("tweet.full_text"), ...sample.cells("full_text")];
  if (!texts.some(Boolean)) return records;
  const longPosts = await readLongPosts(dirname(path));
  if (!longPosts.size) return { ...records, cutPosts: texts.some((text) => CUT_SHORT.test(text)) };

  const complete = (record: unknown) => {
    const post = isObject(record) && isObject(record.tweet) ? record.tweet : record;
    if (!isObject(post) || typeof post.full_text !== "string") return undefined;
    const apart = ({ createdAt }: LongPost) => Math.abs(Date.parse(createdAt) - Date.parse(String(post.created_at)));
    const nearest = longPosts.get(openingOf(post.full_text))?.reduce((a, b) => (apart(b) < apart(a) ? b : a));
    if (!nearest || !(apart(nearest) <= MOST_APART_MS)) return undefined;
    post.note_tweet = { text: nearest.core.text };
    return [record as object];
  };
  const expand = (block: Block) => expandWith(block, complete);
  return { ...records, expand, paged: true, sample: new RecordRows(expand(sample.block), layout) };
}

async function readLongPosts(folder: string): Promise<Map<string, LongPost[]>> {
  const byOpening = new Map<string, LongPost[]>();
  for (const name of (await readdir(folder)).filter((file) => ARCHIVE_LONG_POSTS.test(file))) {
    const script = await readFile(join(folder, name), "utf8");
    const items = tryParse(script.slice(script.indexOf("=") + 1).replace(/;\s*$/, ""));
    if (!Array.isArray(items))
      throw new InputError(`${name}, which holds its long posts, is damaged. Unpack it again.`);
    for (const post of items.map((item) => item?.noteTweet)) {
      if (typeof post?.core?.text !== "string") continue;
      const opening = openingOf(post.core.text);
      byOpening
        .set(opening, byOpening.get(opening) ?? [])
        .get(opening)
        ?.push(post);
    }
  }
  return byOpening;
}
