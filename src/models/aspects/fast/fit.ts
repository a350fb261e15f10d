import type { OnProgress } from "../../../base/progress.ts";
import { ANY_NOUN, UNKNOWN_WORD } from "../../../kernel/constants.ts";
import { kernel } from "../../../kernel/kernel.ts";
import { Random } from "../../../math/random.ts";
import { expectations } from "../chain.ts";
import type { AspectExample } from "../contract.ts";
import { OUTSIDE, TAG_COUNT, type Term, tagsOf, termsAmong } from "../spans.ts";
import { NOUN } from "./lexicon.ts";
import { type Features, Learner } from "./linear.ts";
import { SentenceReader, type Token } from "./reading.ts";
import type { TaggerState } from "./tagger.ts";

export interface TaggerOptions {
  classes: string[];
  epochs: number;
  wordDropout: number;
  seed: number;
  onProgress?: OnProgress;
}

/** A lexicon, and any weights to go on from. */
type Start = Pick<TaggerState, "lexicon"> & Partial<TaggerState>;
type Opened = Start & { reader: SentenceReader };

interface Sentence {
  tokens: Token[];
  terms: Term[];
  partial: boolean;
}

const TERMS = { bits: 18, rate: 0.15 };
const POLARITY = { bits: 17, rate: 0.05 };
const MOVE_RATE = 0.02;
/** A tag that is this close to certain and right is not worth an update. */
const SMALLEST_ERROR = 0.002;

/**
 * Hides the spelling of some words, and of some nouns their meaning too. The model so learns to go by context, as it
 * must for things that its training never named. The kernel then holds the sentence.
 */
function withDropout(tokens: Token[], reader: SentenceReader, share: number, random: Random): Token[] {
  const shown = tokens.map((token) => {
    if (random.uniform() >= share) return token;
    const word = reader.partOf(token) === NOUN ? random.pick([token.word, ANY_NOUN, UNKNOWN_WORD]) : token.word;
    return { ...token, hash: 0, prefix: 0, word };
  });
  reader.hold(shown);
  return shown;
}

/** A row of scores for each token of the sentence that the kernel holds. A filler is never part of a term. */
function scoreTokens(tokens: Token[], reader: SentenceReader, features: Features): Float64Array {
  const scores = new Float64Array(tokens.length * TAG_COUNT).fill(-Infinity);
  tokens.forEach((token, at) => {
    scores[at * TAG_COUNT + OUTSIDE] = 0;
    if (reader.isFiller(token)) return;
    kernel.describeToken(at);
    features.takeDescribed(reader.lexicon.vectors).score(scores, at * TAG_COUNT);
  });
  return scores;
}

function fitTerms(sentences: Sentence[], start: Opened, options: TaggerOptions): Pick<TaggerState, "terms" | "moves"> {
  const { epochs, wordDropout, seed, onProgress } = options;
  const random = new Random(seed);
  const learner = new Learner({ ...TERMS, classCount: TAG_COUNT }, start.terms);
  const moves = start.moves?.slice() ?? new Float32Array(TAG_COUNT * TAG_COUNT);
  for (let epoch = 0; epoch < epochs; epoch++) {
    onProgress?.({ stage: "Learning to find terms", done: epoch, total: epochs });
    for (const sentence of random.shuffle(sentences)) {
      const tokens = withDropout(sentence.tokens, start.reader, wordDropout, random);
      const tags = tagsOf(sentence.terms, tokens.length);
      // No weights could tag this sentence rightly.
      if (tags.some((tag, at) => tag !== OUTSIDE && start.reader.isFiller(tokens[at]))) continue;
      const scores = scoreTokens(tokens, start.reader, learner.features);
      const { tagChances, moveCounts } = expectations(scores, moves, tokens.length);
      tags.forEach((tag, at) => {
        moveCounts[(tags[at - 1] ?? OUTSIDE) * TAG_COUNT + tag]--;
        for (let each = 0; each < TAG_COUNT; each++) learner.errors[each] = tagChances[at * TAG_COUNT + each];
        if (--learner.errors[tag] > -SMALLEST_ERROR) return;
        kernel.describeToken(at);
        learner.features.takeDescribed(start.lexicon.vectors);
        learner.learn();
      });
      for (let move = 0; move < moves.length; move++) moves[move] -= (MOVE_RATE * moveCounts[move]) / (epoch + 1);
    }
  }
  return { terms: learner.packed(), moves };
}

function fitPolarity(sentences: Sentence[], start: Opened, options: TaggerOptions): TaggerState["polarity"] {
  const { classes, epochs, wordDropout, seed, onProgress } = options;
  const random = new Random(seed);
  const learner = new Learner({ ...POLARITY, classCount: classes.length }, start.polarity);
  const cases = sentences.flatMap(({ tokens, terms }) =>
    terms.filter(({ label }) => label >= 0).map((term) => ({ tokens, term })),
  );
  for (let epoch = 0; epoch < epochs; epoch++) {
    onProgress?.({ stage: "Learning polarity", done: epoch, total: epochs });
    for (const { tokens, term } of random.shuffle(cases)) {
      withDropout(tokens, start.reader, wordDropout, random);
      kernel.describeTerm(term.first, term.end);
      learner.features.takeDescribed(start.lexicon.vectors);
      learner.learnClass(term.label);
    }
  }
  return learner.packed();
}

export function fitTagger(examples: readonly AspectExample[], start: Start, options: TaggerOptions): TaggerState {
  const { lexicon } = start;
  const reader = new SentenceReader(lexicon);
  const opened = { ...start, reader };
  const sentences = examples.flatMap(({ text, aspects, partial = false }) =>
    reader.sentencesOf(text).map((tokens) => ({
      tokens,
      terms: termsAmong(tokens, aspects, options.classes),
      partial,
    })),
  );
  const complete = sentences.filter(({ partial }) => !partial);
  return { lexicon, ...fitTerms(complete, opened, options), polarity: fitPolarity(sentences, opened, options) };
}
