// The fast model at work: a conditional random field marks the terms, and a linear classifier judges each.
import { InputError } from "../../../base/errors.ts";
import { LONGEST_SENTENCE, VECTOR_KIND, VECTOR_WIDTH } from "../../../kernel/constants.ts";
import { kernel } from "../../../kernel/kernel.ts";
import { freeWith, Scratch, upload } from "../../../kernel/memory.ts";
import { argmax } from "../../../math/probability.ts";
import { scan } from "../../../text/scanner.ts";
import type { Aspect } from "../../contract.ts";
import type { AspectModel, AspectText, Span } from "../contract.ts";
import { spanOf, spansOf, TAG_COUNT } from "../spans.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Weights } from "./linear.ts";
import { SentenceReader } from "./reading.ts";

export interface TaggerState {
  lexicon: Lexicon;
  terms: Weights<Int8Array>;
  moves: Float32Array;
  polarity: Weights<Int8Array>;
}

const [scores, tags] = [new Scratch(Float32Array), new Scratch(Uint8Array)];

function openWeights(owner: object, { bits, classCount, values, scale }: Weights<Int8Array>): number {
  if (values.length !== classCount * 2 ** bits)
    throw new InputError("The model's tables do not fit together. Train it again.");
  const vectorWeights = new Int16Array(2 * classCount * VECTOR_WIDTH).map((_, at) => {
    const row = Math.floor(at / VECTOR_WIDTH);
    const slot = (VECTOR_KIND + Math.floor(row / classCount)) * VECTOR_WIDTH + (at % VECTOR_WIDTH);
    return values[slot * classCount + (row % classCount)];
  });
  const lists = [values, vectorWeights].map(upload);
  const opened = kernel.openWeights(bits, classCount, lists[0], lists[1], scale);
  freeWith(owner, opened, lists);
  return opened;
}

export class Tagger {
  private readonly reader: SentenceReader;
  private readonly terms: number;
  private readonly polarity: number;
  private readonly moves: number;

  constructor(
    { lexicon, terms, moves, polarity }: TaggerState,
    private readonly classes: readonly string[],
  ) {
    this.reader = new SentenceReader(lexicon);
    this.terms = openWeights(this, terms);
    this.polarity = openWeights(this, polarity);
    this.moves = upload(Float32Array.from({ length: TAG_COUNT ** 2 }, (_, move) => moves[move]));
    freeWith(this, 0, [this.moves]);
    tags.reserve(LONGEST_SENTENCE * (1 + TAG_COUNT));
    scores.reserve(Math.max(LONGEST_SENTENCE * TAG_COUNT, polarity.classCount));
  }

  find(text: string): Aspect[] {
    const { count, starts, ends } = scan(text);
    const found: Aspect[] = [];
    for (let first = 0, length = 0; first < count; first += length) {
      length = this.reader.read(first);
      kernel.scoreTags(this.terms, scores.address);
      if (!kernel.bestTags(scores.address, this.moves, length, tags.address)) continue;
      for (const span of spansOf(tags.view, length)) {
        const start = starts[first + span.first];
        const end = ends[first + span.end - 1];
        found.push({ term: text.slice(start, end), start, end, label: this.polarityOf(span) });
      }
    }
    return found;
  }

  judge({ text, aspects }: AspectText): string[] {
    const sentences = this.reader.sentencesOf(text);
    return aspects.map((aspect) => {
      const tokens = sentences.find((sentence) => spanOf(sentence, aspect));
      if (!tokens) return "";
      this.reader.hold(tokens);
      return this.polarityOf(spanOf(tokens, aspect) as Span);
    });
  }

  /** Of a term of the sentence that the kernel holds. */
  private polarityOf({ first, end }: Span): string {
    kernel.describeTerm(first, end);
    kernel.scoreFeatures(this.polarity, scores.address, 0);
    return this.classes[argmax(scores.view, 0, this.classes.length)];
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
