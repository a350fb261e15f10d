// "It never came" leans on the sentence beside it. The more sentences a post has, the less they have in common.
import type { Encode } from "./general-words.ts";
import { meanDirection } from "./geometry.ts";
import type { Passage } from "./sample.ts";

/** A post this short is also encoded whole, which counts this much against the passage. */
const SHORT = { passages: 3, words: 36, weight: 2.5 };
/** In a longer post, the passages within reach share this weight. */
const NEARBY = { reach: 2, weight: 0.25 };

/** Each passage's vector, moved towards its post's. */
export async function inContext(passages: readonly Passage[], vectors: readonly Float32Array[], encode: Encode) {
  const rowsOf = new Map<number, number[]>();
  for (const [row, { post }] of passages.entries()) (rowsOf.get(post) ?? rowsOf.set(post, []).get(post))?.push(row);
  const wordsIn = (rows: number[]) => rows.reduce((total, row) => total + passages[row].words, 0);
  const short = [...rowsOf.values()].filter(
    (rows) => rows.length > 1 && rows.length <= SHORT.passages && wordsIn(rows) <= SHORT.words,
  );
  const wholes = await encode(short.map((rows) => rows.map((row) => passages[row].text).join(" ")));
  const wholeOf = new Map(short.flatMap((rows, at) => rows.map((row) => [row, wholes[at]])));

  return passages.map(({ post }, row) => {
    const whole = wholeOf.get(row);
    if (whole) return meanDirection([vectors[row], whole], [1, SHORT.weight]);
    const rows: number[] = [];
    for (let other = row - NEARBY.reach; other <= row + NEARBY.reach; other++) {
      if (passages[other]?.post === post) rows.push(other);
    }
    const share = (other: number) => (other === row ? 1 : NEARBY.weight / (rows.length - 1));
    return meanDirection(
      rows.map((other) => vectors[other]),
      rows.map((other) => share(other) * Math.sqrt(passages[other].words)),
    );
  });
}
