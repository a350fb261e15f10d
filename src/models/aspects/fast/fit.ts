import type { OnProgress } from "../../../base/progress.ts";
import { Random } from "../../../math/random.ts";
import { expectations } from "../chain.ts";
import type { AspectExample } from "../contract.ts";
import { OUTSIDE, TAG_COUNT, type Term, tagsOf, termsAmong } from "../spans.ts";
import { PARTS_OF_SPEECH, UNKNOWN_WORD, wordFinder } from "./lexicon.ts";
import { Learner } from "./linear.ts";
import { describeTerm } from "./polarity-features.ts";
import { readSentences, type Token } from "./reading.ts";
import { scoreTokens, type TaggerState } from "./tagger.ts";
import { describeToken } from "./term-features.ts";

export interface TaggerOptions {
  classes: string[];
  epochs: number;
  wordDropout: number;
  seed: number;
  onProgress?: OnProgress;
}

/** A lexicon, and any weights to go on from. */
type Start = Pick<TaggerState, "lexicon"> & Partial<TaggerState>;

interface Sentence {
  tokens: Token[];
  terms: Term[];
  partial: boolean;
}

const TERMS = { bits: 18, rate: 0.15 };
const POLARITY = { bits: 17, rate: 0.05 };
const NOUN = PARTS_OF_SPEECH.indexOf("NOUN");
const ANY_NOUN = { ...UNKNOWN_WORD, part: NOUN, otherPart: NOUN };
const MOVE_RATE = 0.02;
/** A tag that is this close to certain and right is not worth an update. */
const SMALLEST_ERROR = 0.002;

/**
 * Hides the spelling of some words, and of some nouns their meaning too. The model so learns to go by context, as it
 * must for things that its training never named.
 */
function withDropout(tokens: Token[], share: number, random: Random): Token[] {
  return tokens.map((token) => {
    if (random.uniform() >= share) return token;
    const word = token.word.part === NOUN ? random.pick([token.word, ANY_NOUN, UNKNOWN_WORD]) : token.word;
    return { ...token, hash: 0, prefix: 0, word };
  });
}

function fitTerms(sentences: Sentence[], start: Start, options: TaggerOptions): Pick<TaggerState, "terms" | "moves"> {
  const { epochs, wordDropout, seed, onProgress } = options;
  const random = new Random(seed);
  const learner = new Learner({ ...TERMS, classCount: TAG_COUNT }, start.terms);
  const moves = start.moves?.slice() ?? new Float32Array(TAG_COUNT * TAG_COUNT);
  for (let epoch = 0; epoch < epochs; epoch++) {
    onProgress?.({ stage: "Learning to find terms", done: epoch, total: epochs });
    for (const sentence of random.shuffle(sentences)) {
      const tokens = withDropout(sentence.tokens, wordDropout, random);
      const tags = tagsOf(sentence.terms, tokens.length);
      // No weights could tag this sentence rightly.
      if (tags.some((tag, at) => tag !== OUTSIDE && tokens[at].word.isFiller)) continue;
      const { tagChances, moveCounts } = expectations(scoreTokens(tokens, learner.features), moves, tokens.length);
      tags.forEach((tag, at) => {
        moveCounts[(tags[at - 1] ?? OUTSIDE) * TAG_COUNT + tag]--;
        for (let each = 0; each < TAG_COUNT; each++) learner.errors[each] = tagChances[at * TAG_COUNT + each];
        if (--learner.errors[tag] > -SMALLEST_ERROR) return;
        describeToken(tokens, at, learner.features);
        learner.learn();
      });
      for (let move = 0; move < moves.length; move++) moves[move] -= (MOVE_RATE * moveCounts[move]) / (epoch + 1);
    }
  }
  return { terms: learner.packed(), moves };
}

function fitPolarity(sentences: Sentence[], start: Start, options: TaggerOptions): TaggerState["polarity"] {
  const { classes, epochs, wordDropout, seed, onProgress } = options;
  const random = new Random(seed);
  const learner = new Learner({ ...POLARITY, classCount: classes.length }, start.polarity);
  const cases = sentences.flatMap(({ tokens, terms }) =>
    terms.filter(({ label }) => label >= 0).map((term) => ({ tokens, term })),
  );
  for (let epoch = 0; epoch < epochs; epoch++) {
    onProgress?.({ stage: "Learning polarity", done: epoch, total: epochs });
    for (const { tokens, term } of random.shuffle(cases)) {
      describeTerm(withDropout(tokens, wordDropout, random), term, learner.features);
      learner.learnClass(term.label);
    }
  }
  return learner.packed();
}

export function fitTagger(examples: readonly AspectExample[], start: Start, options: TaggerOptions): TaggerState {
  const { lexicon } = start;
  const findWord = wordFinder(lexicon);
  const sentences = examples.flatMap(({ text, aspects, partial = false }) =>
    readSentences(text, findWord).map((tokens) => ({
      tokens,
      terms: termsAmong(tokens, aspects, options.classes),
      partial,
    })),
  );
  const complete = sentences.filter(({ partial }) => !partial);
  return { lexicon, ...fitTerms(complete, start, options), polarity: fitPolarity(sentences, start, options) };
}
