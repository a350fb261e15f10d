import { readModelFile } from "../../base/model-file.ts";
import { packageFile } from "../../base/package.ts";
import { argmax, softmax } from "../../math/probability.ts";
import { isEnglish } from "../../text/language.ts";
import { scan } from "../../text/scanner.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import { EMOTICON } from "../../text/token-kinds.ts";
import { EMPTY, lightModel, type Model, type ModelInfo, UNSUPPORTED_LANGUAGE, type WordWeight } from "../contract.ts";
import { weighWords } from "../families/neural/fast/explain.ts";
import type { FastState } from "../families/neural/fast/layout.ts";
import { FastNetwork } from "../families/neural/fast/network.ts";

/** With this many known words for each unknown one, a text is English, and needs no closer look. */
const KNOWN_PER_UNKNOWN = 4;

/** Links, mentions and punctuation alone say nothing. */
function hasContent({ kinds, count }: TokenBuffer): boolean {
  for (let token = 0; token < count; token++) if (kinds[token] <= EMOTICON) return true;
  return false;
}

export class SentimentModel {
  readonly info: ModelInfo;
  private readonly network: FastNetwork;

  constructor({ info, state }: { info: ModelInfo; state: FastState }) {
    this.info = info;
    this.network = new FastNetwork(state);
  }

  /** Writes the class probabilities from `start` on. Returns the class, `EMPTY` or `UNSUPPORTED_LANGUAGE`. */
  classify(text: string, probabilities: Float32Array, start: number): number {
    const tokens = scan(text);
    if (!hasContent(tokens)) return EMPTY;
    const { reader, state } = this.network;
    reader.read(tokens);
    if (reader.knownWords <= KNOWN_PER_UNKNOWN * reader.unknownWords && !isEnglish(tokens)) return UNSUPPORTED_LANGUAGE;
    this.network.writeLogits(probabilities, start);
    softmax(probabilities, start, state.bias.length);
    return argmax(probabilities, start, state.bias.length);
  }

  explain(text: string): WordWeight[] {
    const label = this.classify(text, new Float32Array(this.info.classes.length), 0);
    return label < 0 ? [] : weighWords(this.network, text, label);
  }

  asModel(): Model {
    const width = this.info.classes.length;
    return lightModel(this.info, (texts, afterEach) => {
      const labels = new Int32Array(texts.length);
      const values = new Float32Array(texts.length * width);
      for (let row = 0; row < texts.length; row++) {
        labels[row] = this.classify(texts[row], values, row * width);
        afterEach?.(row, labels[row]);
      }
      return { labels, values };
    });
  }
}

let builtIn: SentimentModel | undefined;

export function builtInSentiment(): SentimentModel {
  builtIn ??= new SentimentModel(readModelFile(packageFile("assets/sentiment.tm")));
  return builtIn;
}

/**
 * The words that drove the built-in model's label, strongest first. Words that pulled the other way weigh below 0.
 *
 * @example
 * explain("The room was filthy")[0]; // { word: "filthy", start: 13, end: 19, weight: 4.1 }
 */
export function explain(text: string): WordWeight[] {
  return builtInSentiment().explain(text);
}
