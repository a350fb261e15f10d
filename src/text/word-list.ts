// English words by frequency: they split hashtags, undo stretching and tell English from other languages.
import { readModelFile } from "../base/model-file.ts";
import { packageFile } from "../base/package.ts";
import { remembering } from "../base/remembering.ts";
import { ABSENT, type HashTable, lookUp } from "../math/hash-table.ts";
import { extendHash, HASH_START, hashToken } from "./hash.ts";
import type { TokenBuffer } from "./token-buffer.ts";

const LONGEST_WORD = 20;
/** Longer hashtags are left whole, which keeps the time linear. */
const LONGEST_SPLIT = 60;
/** What one more word costs, beside its rarity: it favours a few long words over many short ones. */
const SPLIT_COST = 3;
/** A split that costs more than this per letter is likelier a name or another language. */
const HIGHEST_COST_PER_LETTER = 3.4;

let table: HashTable | undefined;

/** About -ln of the word's frequency, or `ABSENT`. */
export function rarity(hash: number): number {
  table ??= readModelFile<HashTable>(packageFile("assets/words.tm"));
  return lookUp(table, hash);
}

const costs = new Float64Array(LONGEST_SPLIT + 1);
const wordStarts = new Uint8Array(LONGEST_SPLIT + 1);

/** The lengths of the likeliest words in a run of letters, or nothing when it is best left whole. */
export function splitIntoWords(tokens: TokenBuffer, token: number): readonly number[] | undefined {
  const length = tokens.codeStarts[token + 1] - tokens.codeStarts[token];
  if (length < 5 || length > LONGEST_SPLIT || rarity(tokens.hashes[token]) !== ABSENT) return undefined;
  return rememberedSplit(tokens.spelling(token));
}

const rememberedSplit = remembering(likeliestSplit);

function likeliestSplit(letters: string): number[] | undefined {
  const { length } = letters;
  costs.fill(Infinity, 1, length + 1);
  for (let from = 0; from < length; from++) {
    if (costs[from] === Infinity) continue;
    let hash = HASH_START;
    for (let to = from + 1; to <= Math.min(length, from + LONGEST_WORD); to++) {
      hash = extendHash(hash, letters.charCodeAt(to - 1));
      const cost = rarity(hash);
      if (cost === ABSENT || costs[from] + cost + SPLIT_COST >= costs[to]) continue;
      costs[to] = costs[from] + cost + SPLIT_COST;
      wordStarts[to] = from;
    }
  }
  if (costs[length] > HIGHEST_COST_PER_LETTER * length + SPLIT_COST) return undefined;
  const lengths = [];
  for (let end = length; end > 0; end = wordStarts[end]) lengths.push(end - wordStarts[end]);
  return lengths.reverse();
}

const STRETCH = /(\p{L})\1{2,}/u;
const EVERY_STRETCH = new RegExp(STRETCH, "gu");
const MOST_STRETCHES = 4;
const rememberedSpelling = remembering(likeliestSpelling);

/** "goooood" is "good" and "loooove" is "love": each run keeps one letter or two, whichever makes the commoner word. */
export function unstretched(word: string): string {
  return word.length > LONGEST_WORD ? likeliestSpelling(word) : rememberedSpelling(word);
}

function likeliestSpelling(word: string): string {
  const shortest = word.replace(EVERY_STRETCH, "$1");
  if (shortest === word || shortest.length > LONGEST_WORD) return shortest;
  if (shortest.length === 1) return shortest.repeat(3);
  let spellings = [word];
  for (let run = 0; run < MOST_STRETCHES && STRETCH.test(spellings[0]); run++) {
    spellings = spellings.flatMap((spelling) => [spelling.replace(STRETCH, "$1"), spelling.replace(STRETCH, "$1$1")]);
  }
  const words = spellings.filter((spelling) => rarity(hashToken(spelling)) !== ABSENT);
  return words.sort((a, b) => rarity(hashToken(a)) - rarity(hashToken(b)))[0] ?? shortest;
}
