// The fast model at work: a conditional random field marks the terms, and a linear classifier judges each.
import { argmax } from "../../../math/probability.ts";
import type { Aspect } from "../../contract.ts";
import { bestTags } from "../chain.ts";
import type { AspectModel, AspectText, Span } from "../contract.ts";
import { LONGEST_SENTENCE } from "../sentences.ts";
import { aspectAt, OUTSIDE, spanOf, spansOf, TAG_COUNT } from "../spans.ts";
import { type Lexicon, UNKNOWN_WORD, type Word, type WordFinder, wordFinder } from "./lexicon.ts";
import { Features, type Weights } from "./linear.ts";
import { describeTerm } from "./polarity-features.ts";
import { readSentences, type Token } from "./reading.ts";
import { describeContext, describeSpelling, describeToken } from "./term-features.ts";

export interface TaggerState {
  lexicon: Lexicon;
  terms: Weights<Int8Array>;
  moves: Float32Array;
  polarity: Weights<Int8Array>;
}

const tagScores = new Float64Array(LONGEST_SENTENCE * TAG_COUNT);

/** Once the weights are settled, half of a known word's features need scoring only once. */
type SpellingScores = Map<Word, Float64Array>;

function scoreSpelling(token: Token, features: Features, known: SpellingScores): Float64Array {
  features.clear();
  describeSpelling(token, features);
  const scores = features.score(new Float64Array(TAG_COUNT));
  known.set(token.word, scores);
  return scores;
}

/** A row of scores per token, in an array that the next call reuses. */
export function scoreTokens(tokens: readonly Token[], features: Features, known?: SpellingScores): Float64Array {
  for (let at = 0; at < tokens.length; at++) {
    if (tokens[at].word.isFiller) {
      for (let tag = 0; tag < TAG_COUNT; tag++) tagScores[at * TAG_COUNT + tag] = tag === OUTSIDE ? 0 : -Infinity;
    } else if (known && tokens[at].word !== UNKNOWN_WORD) {
      const own = known.get(tokens[at].word) ?? scoreSpelling(tokens[at], features, known);
      features.clear();
      describeContext(tokens, at, features);
      features.score(tagScores, at * TAG_COUNT);
      for (let tag = 0; tag < TAG_COUNT; tag++) tagScores[at * TAG_COUNT + tag] += own[tag];
    } else {
      describeToken(tokens, at, features);
      features.score(tagScores, at * TAG_COUNT);
    }
  }
  return tagScores;
}

export class Tagger {
  private readonly findWord: WordFinder;
  private readonly termFeatures: Features;
  private readonly polarityFeatures: Features;
  private readonly classScores: Float64Array;
  private readonly spellingScores: SpellingScores = new Map();

  constructor(
    private readonly state: TaggerState,
    private readonly classes: readonly string[],
  ) {
    this.findWord = wordFinder(state.lexicon);
    this.termFeatures = new Features(state.terms);
    this.polarityFeatures = new Features(state.polarity);
    this.classScores = new Float64Array(classes.length);
  }

  find(text: string): Aspect[] {
    const found: Aspect[] = [];
    for (const tokens of readSentences(text, this.findWord)) {
      const tags = bestTags(
        scoreTokens(tokens, this.termFeatures, this.spellingScores),
        this.state.moves,
        tokens.length,
      );
      for (const span of spansOf(tags)) found.push(aspectAt(text, tokens, span, this.polarityOf(tokens, span)));
    }
    return found;
  }

  judge({ text, aspects }: AspectText): string[] {
    const sentences = readSentences(text, this.findWord);
    return aspects.map((aspect) => {
      const tokens = sentences.find((sentence) => spanOf(sentence, aspect));
      return tokens ? this.polarityOf(tokens, spanOf(tokens, aspect) as Span) : "";
    });
  }

  private polarityOf(tokens: readonly Token[], span: Span): string {
    describeTerm(tokens, span, this.polarityFeatures);
    return this.classes[argmax(this.polarityFeatures.score(this.classScores))];
  }
}

export function openTagger(state: TaggerState, classes: readonly string[]): AspectModel {
  const tagger = new Tagger(state, classes);
  return {
    native: false,
    find: async (texts) => texts.map((text) => tagger.find(text)),
    judge: async (texts) => texts.map((text) => tagger.judge(text)),
  };
}
