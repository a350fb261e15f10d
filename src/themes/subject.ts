// What the whole file is about, such as "app" or "coronavirus". It is no theme, and would hide those that are.
import { Random } from "../math/random.ts";
import { type Products, stackRows } from "../tensor/matrices.ts";
import type { WordKind } from "./general-words.ts";
import { addScaled, dot, normalize } from "./geometry.ts";
import { kMeans } from "./k-means.ts";
import { type Passage, shareOf } from "./sample.ts";
import { stemOf, type Word } from "./words.ts";

export interface Subject {
  /** In all their forms. */
  words: Set<string>;
  /** How those words move a passage's vector. They are of length 1, and at right angles. */
  directions: Float32Array[];
}

interface Encoded {
  passages: readonly Passage[];
  words: readonly Word[][];
  vectors: readonly Float32Array[];
  kindOf(word: string): WordKind;
}

/** A specific word, and how many posts have it. */
interface Candidate {
  word: string;
  posts: number;
  vector: Float32Array;
}

/** The share of posts that makes the commonest word a candidate, and that makes any other one. */
const COMMON = { first: 0.2, other: 0.35, passages: 0.16, posts: 8 };
/** "App" turns up whatever a review is about. "Staff" may be as common, but keeps to a few clusters. */
const SPREAD = { fewest: 6, most: 20, passagesEach: 12, median: 0.025, passing: 0.3 };
const SAME_THING = 0.75;

/** From the share of each cluster that has a word. One of two topics is in half the clusters too, but never in passing. */
function isSpread(shares: number[]): boolean {
  const inPassing = shares.filter((share) => share > 0 && share < SPREAD.passing).length;
  const median = shares.toSorted((a, b) => a - b)[shares.length >> 1];
  return (
    median >= SPREAD.median &&
    (inPassing >= shares.length / 4 || shares.filter(Boolean).length >= (2 * shares.length) / 3)
  );
}

export async function findSubject(
  products: Products,
  { passages, words, vectors, kindOf }: Encoded,
  candidates: Candidate[],
) {
  const subject: Subject = { words: new Set(), directions: [] };
  const postCount = new Set(passages.map(({ post }) => post)).size;
  // "Bike" and "bikes" count together.
  const byStem = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const first = byStem.get(stemOf(candidate.word));
    byStem.set(stemOf(candidate.word), first ? { ...first, posts: first.posts + candidate.posts } : candidate);
  }
  const common = [...byStem.values()]
    .sort((a, b) => b.posts - a.posts)
    .filter(({ posts }, at) => posts >= Math.max(COMMON.posts, postCount * (at ? COMMON.other : COMMON.first)));
  if (!common.length) return subject;
  const rows = words.flatMap((list, row) => (list.some(({ key }) => kindOf(key) === "specific") ? row : []));
  if (rows.length < COMMON.posts) return subject;
  const count = Math.min(SPREAD.most, Math.max(SPREAD.fewest, Math.floor(rows.length / SPREAD.passagesEach)));
  const points = {
    vectors: stackRows(
      rows.map((row) => vectors[row]),
      vectors[0].length,
    ),
    weights: rows.map(() => 1),
  };
  const { labels } = await kMeans(products, points, count, new Random(1));

  for (const { word, vector } of common) {
    const forms = new Set(
      candidates.flatMap((other) =>
        dot(vector, other.vector) >= SAME_THING || other.word.replace(/[\d_]+$/, "") === word ? other.word : [],
      ),
    );
    const holds = words.map((list) => list.some(({ key }) => forms.has(key)));
    const touches = passages.map(({ tags }, row) => holds[row] || tags.some((tag) => forms.has(tag)));
    // Most long reviews mention "taste" somewhere, but few of their sentences do.
    if (shareOf(rows, touches) < COMMON.passages) continue;
    const shares = Array.from({ length: count }, (_, cluster) => {
      const inside = rows.filter((_, point) => labels[point] === cluster);
      return inside.length && shareOf(inside, touches);
    });
    if (!isSpread(shares)) continue;
    for (const form of forms) subject.words.add(form);
    const holders = holds.filter(Boolean).length;
    const direction = new Float32Array(vector.length);
    for (const [row, own] of vectors.entries())
      addScaled(direction, own, holds[row] ? 1 / holders : -1 / (holds.length - holders));
    for (const earlier of subject.directions) addScaled(direction, earlier, -dot(direction, earlier));
    if (dot(direction, direction) > 1e-4) subject.directions.push(normalize(direction));
  }
  return subject;
}
