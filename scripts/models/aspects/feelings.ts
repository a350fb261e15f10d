// What each word says about feeling: learned from labelled sentences, and taken from dictionaries.

import { POLARITIES } from "../../../src/base/polarity.ts";
import { softmax } from "../../../src/math/probability.ts";
import type { Random } from "../../../src/math/random.ts";
import { Learner } from "../../../src/models/aspects/fast/linear.ts";
import { readSentences } from "../../../src/models/aspects/fast/reading.ts";
import { hashToken } from "../../../src/text/hash.ts";
import { readLexicon } from "../../../src/text/rules/lexicon-file.ts";
import type { PatternLexicon } from "../../../src/text/rules/textblob.ts";
import type { VaderLexicon } from "../../../src/text/rules/vader.ts";
import { STOP_WORDS } from "../../../src/text/stop-words.ts";
import { readDataSet } from "../../data-sets.ts";
import { OPINION_WORDS } from "./wording.ts";

/** Each set with the number of times that it is read in an epoch. Reviews count for more than posts. */
const SENTENCE_SETS = {
  "cebab/train": 1,
  "dynasent/val": 3,
  "counterfactual-imdb/train": 1,
  "tweeteval-sentiment/train": 1,
  "tweet-sentiment-extraction/train": 1,
};
const OPINION_REPEATS = 4;
/** The number after a kind is for negated words. */
const KIND = { word: 0, vector: 2, bias: 4 };
const BITS = 21;
const RATE = 0.3;
/** Added to the score of "neutral" for a word that no dictionary rates. A noun is seldom an opinion. */
const DOUBT = { noun: 3, other: 1.5 };
const [NEGATIVE, NEUTRAL, POSITIVE] = [0, 1, 2];

interface Vocabulary {
  words: string[];
  vectors: Float32Array[];
  isNoun: boolean[];
}

interface Use {
  hash: number;
  negated: boolean;
}

interface Bag {
  uses: Use[];
  label: number;
}

interface Plan {
  epochs: number;
  /** How much a word itself counts, beside its vector. */
  ownWeight: number;
}

/** A classifier of bags of words, which reads each word and its vector, and so has a view on words it never met. */
function fitWordScores(bags: Bag[], vectors: Map<number, Float32Array>, { epochs, ownWeight }: Plan, random: Random) {
  const learner = new Learner({ bits: BITS, classCount: POLARITIES.length, rate: RATE });
  const { features } = learner;
  const [{ length: width }] = vectors.values();
  const describe = (uses: Use[]) => {
    features.clear();
    const weight = Math.min(1, 3 / Math.sqrt(uses.length));
    const sums = [new Float32Array(width), new Float32Array(width)];
    for (const { hash, negated } of uses) {
      features.add(KIND.word + Number(negated), hash, weight * ownWeight);
      const vector = vectors.get(hash) ?? [];
      const sum = sums[Number(negated)];
      for (let at = 0; at < vector.length; at++) sum[at] += vector[at];
    }
    for (const [negation, sum] of sums.entries())
      for (let at = 0; at < sum.length; at++) if (sum[at]) features.add(KIND.vector + negation, at, sum[at] * weight);
  };
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { uses, label } of random.shuffle(bags)) {
      describe(uses);
      features.add(KIND.bias, 0, 1);
      learner.learnClass(label);
    }
  }
  return (hash: number, negated = false) => {
    describe([{ hash, negated }]);
    return features.score(new Float64Array(POLARITIES.length));
  };
}

/** Each listed opinion word as a sentence of its own, plain and negated. */
function opinionBags(): Bag[] {
  const bagsOf = (words: string[], label: number, opposite: number) =>
    words.flatMap((word) => [
      { uses: [{ hash: hashToken(word), negated: false }], label },
      { uses: [{ hash: hashToken(word), negated: true }], label: opposite },
    ]);
  const bags = [
    ...bagsOf(OPINION_WORDS.negative, NEGATIVE, POSITIVE),
    ...bagsOf(OPINION_WORDS.positive, POSITIVE, NEGATIVE),
  ];
  return Array(OPINION_REPEATS).fill(bags).flat();
}

/** From -1 to 1. */
function dictionaryRatings(): Map<string, number> {
  const ratings = new Map<string, number>();
  for (const [word, [polarity]] of Object.entries(readLexicon<PatternLexicon>("pattern")))
    if (Math.abs(polarity) >= 0.3) ratings.set(word, polarity);
  for (const [word, valence] of Object.entries(readLexicon<VaderLexicon>("vader").valences))
    ratings.set(word, (valence / 3 + (ratings.get(word) ?? valence / 3)) / 2);
  for (const [sign, words] of [
    [-1, OPINION_WORDS.negative],
    [1, OPINION_WORDS.positive],
  ] as const)
    for (const word of words) ratings.set(word, sign * Math.max(0.65, sign * (ratings.get(word) ?? 0)));
  for (const word of [...STOP_WORDS, ...OPINION_WORDS.neutral]) ratings.set(word, 0);
  return ratings;
}

/** For each word: its valence, its valence after a negation, its charge and its rating. */
export function wordFeelings(data: string, vocabulary: Vocabulary, random: Random): number[][] {
  const { words, isNoun } = vocabulary;
  const hashes = words.map(hashToken);
  const vectors = new Map(hashes.map((hash, row) => [hash, vocabulary.vectors[row]]));
  const classOf = (label: string) => (POLARITIES as readonly string[]).indexOf(label);
  const sentences = Object.entries(SENTENCE_SETS).flatMap(([set, times]) =>
    readDataSet(data, set)
      .filter(({ label }) => classOf(label) >= 0)
      .flatMap(({ text, label }) => Array(times).fill({ uses: readSentences(text).flat(), label: classOf(label) })),
  );
  const inSentences = fitWordScores([...sentences, ...opinionBags()], vectors, { epochs: 2, ownWeight: 1 }, random);

  const ratings = dictionaryRatings();
  const rated = words.flatMap((word, row) => {
    const rating = ratings.get(word) ?? 0;
    const label = Math.abs(rating) < 0.25 ? NEUTRAL : rating < 0 ? NEGATIVE : POSITIVE;
    return label !== NEUTRAL || row % 3 === 0 ? [{ uses: [{ hash: hashes[row], negated: false }], label }] : [];
  });
  const byLikeness = fitWordScores(rated, vectors, { epochs: 10, ownWeight: 0 }, random);

  const valence = (scores: Float64Array) => (scores[POSITIVE] - scores[NEGATIVE]) / 2;
  return hashes.map((hash, row) => {
    const plain = inSentences(hash);
    const chances = byLikeness(hash);
    chances[NEUTRAL] += isNoun[row] ? DOUBT.noun : DOUBT.other;
    softmax(chances);
    const rating = ratings.get(words[row]) ?? valence(chances);
    const charge = (plain[POSITIVE] + plain[NEGATIVE]) / 2 - plain[NEUTRAL];
    return [valence(plain), valence(inSentences(hash, true)), charge, 2 * rating];
  });
}
