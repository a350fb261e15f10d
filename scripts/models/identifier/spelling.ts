// Softmax regression from a word's letter trigrams to its language, for words that no list holds.
import { softmax } from "../../../src/math/probability.ts";
import { Random } from "../../../src/math/random.ts";
import { LANES, type Wording } from "./lanes.ts";

const WIDTH = LANES.length;
const BUCKET_BITS = 14;
const LONGEST_READ = 24;
const STEPS = 1_500_000;
const LEARNING_RATE = 0.12;
const MISSPELT_SHARE = 0.25;
/** English is drawn this many times as often, since its misspellings must not be lost. */
const ENGLISH_DRAWS = 3;

function buckets(word: string): number[] {
  const padded = ` ${word} `;
  return Array.from({ length: Math.min(word.length, LONGEST_READ) }, (_, at) => {
    const run = (padded.charCodeAt(at) * 31 + padded.charCodeAt(at + 1)) * 31 + padded.charCodeAt(at + 2);
    return Math.imul(run, 0x9e3779b1) >>> (32 - BUCKET_BITS);
  });
}

function logitsOf(weights: Float32Array, rows: number[]): Float32Array {
  const logits = new Float32Array(WIDTH);
  for (const row of rows) for (let lane = 0; lane < WIDTH; lane++) logits[lane] += weights[row * WIDTH + lane];
  return logits;
}

export const spellingLogits = (weights: Float32Array, word: string) => logitsOf(weights, buckets(word));

/** Drops, doubles or swaps a letter, or changes a vowel. */
export function misspelt(word: string, random: Random): string {
  const at = 1 + random.below(word.length - 1);
  const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
  const vowel = letter.replace(/[aeiou]/, random.pick("aeiou"));
  return (
    before + random.pick([after, letter + letter + after, after.charAt(0) + letter + after.slice(1), vowel + after])
  );
}

/** Row-major, a row for each bucket. */
export function fitSpelling(wordings: readonly Wording[]): Float32Array {
  const random = new Random(1);
  const weights = new Float32Array(WIDTH << BUCKET_BITS);
  const byLane = LANES.map((_, lane) => wordings.filter((wording) => wording.lane === lane));
  const drawn = [...byLane.filter(({ length }) => length), ...Array(ENGLISH_DRAWS - 1).fill(byLane[0])];
  for (let step = 0; step < STEPS; step++) {
    const { lane, sample } = random.pick<Wording>(random.pick(drawn));
    const word = sample[Math.floor(sample.length * random.uniform() ** 1.5)];
    const rows = buckets(lane === 0 && random.uniform() < MISSPELT_SHARE ? misspelt(word, random) : word);
    const errors = logitsOf(weights, rows);
    softmax(errors);
    errors[lane]--;
    const rate = LEARNING_RATE * (1 - step / STEPS);
    for (const row of rows) for (let at = 0; at < WIDTH; at++) weights[row * WIDTH + at] -= rate * errors[at];
  }
  return weights;
}
