import { languageFile, sentimentCardFile, sentimentFile } from "../../base/assets.ts";
import { InputError } from "../../base/errors.ts";
import { parseModelFile } from "../../base/model-layout.ts";
import { POLARITIES } from "../../base/polarity.ts";
import { BATCH_TEXTS } from "../../kernel/constants.ts";
import { kernel } from "../../kernel/kernel.ts";
import { listAt } from "../../kernel/memory.ts";
import { ENGLISH, identify, languageCodes, languagesOf, NO_LANGUAGE } from "../../text/language.ts";
import { type BatchVisitor, scan, scanAll } from "../../text/scanner.ts";
import type { Texts } from "../../text/texts.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import {
  lightModel,
  type Model,
  type ModelInfo,
  type PredictSync,
  UNSUPPORTED_LANGUAGE,
  type WordWeight,
} from "../contract.ts";
import { weighWords } from "../families/neural/fast/explain.ts";
import type { FastState } from "../families/neural/fast/layout.ts";
import { FastNetwork } from "../families/neural/fast/network.ts";

/** What one language's file holds. With English's state, `info` is the card, which lists every language that has a file. */
export interface SentimentContent {
  info: ModelInfo;
  state: FastState;
  /** Other languages by their codes, in a copy that must not change with the package. The rest are the package's. */
  others?: Record<string, FastState>;
}

const batchLabels = listAt(Int32Array, kernel.labels, BATCH_TEXTS);
/** Row-major, for the texts that were classified last. */
export const batchProbabilities = listAt(Float32Array, kernel.probabilities, BATCH_TEXTS * POLARITIES.length);

/** One network for each language, each opened when a text first needs it. */
export class SentimentModel {
  readonly info: ModelInfo;
  /** After `classify`: the first text's language. */
  language = NO_LANGUAGE;
  private readonly networks: (FastNetwork | undefined)[] = [];
  private readonly englishWords: number;
  private readonly others: SentimentContent["others"];

  constructor({ info, state, others }: SentimentContent) {
    this.info = info;
    this.others = others;
    this.networks[ENGLISH] = new FastNetwork(state, { readsStars: true });
    this.englishWords = this.networks[ENGLISH].reader.table;
  }

  /** Classifies the texts scanned last, and returns the first one's class, `EMPTY` or `UNSUPPORTED_LANGUAGE`. */
  classify(batch: TokenBuffer): number {
    // Texts tend to come in runs of one language.
    this.language = identify(batch, this.language > ENGLISH ? 0 : this.englishWords);
    let label = UNSUPPORTED_LANGUAGE;
    for (let left = kernel.languagesPresent(); left; left &= left - 1) {
      const language = 31 - Math.clz32(left & -left);
      const network = this.networks[language] ?? this.open(language);
      label = network ? network.classify(language) : kernel.leaveUnscored(language);
    }
    return label;
  }

  explain(text: string): WordWeight[] {
    const label = this.classify(scan(text));
    return label < 0 ? [] : weighWords(this.networks[Math.max(this.language, ENGLISH)] as FastNetwork, text, label);
  }

  add(code: string, state: FastState): void {
    this.networks[languageCodes().indexOf(code)] = new FastNetwork(state);
  }

  asModel(): Model {
    const predictEncoded: PredictSync<Texts> = (texts, visit) => this.predict(texts, visit);
    return { ...lightModel(this.info, predictEncoded), predictEncoded };
  }

  private predict(texts: Texts, visit?: BatchVisitor) {
    const width = POLARITIES.length;
    const labels = new Int32Array(texts.length);
    const languages = new Int8Array(texts.length);
    const values = new Float32Array(texts.length * width);
    scanAll(texts, (batch, firstRow) => {
      this.classify(batch);
      labels.set(batchLabels().subarray(0, batch.textCount), firstRow);
      languages.set(languagesOf(batch), firstRow);
      values.set(batchProbabilities().subarray(0, batch.textCount * width), firstRow * width);
      visit?.(batch, firstRow);
    });
    return { labels, values, languages };
  }

  private open(language: number): FastNetwork | undefined {
    const code = languageCodes()[language];
    if (!this.info.languages.includes(code)) return undefined;
    const state = this.others?.[code] ?? shippedState(code);
    this.networks[language] = state && new FastNetwork(state);
    return this.networks[language];
  }
}

/** Its arrays last only until another file is read. */
function shippedState(code: string): FastState | undefined {
  const file = languageFile(code);
  return file && parseModelFile<SentimentContent>(file).state;
}

const shippedCard = (): ModelInfo => JSON.parse(new TextDecoder().decode(sentimentCardFile()));

let builtIn: SentimentModel | undefined;

export function builtInSentiment(): SentimentModel {
  builtIn ??= new SentimentModel({
    info: shippedCard(),
    state: parseModelFile<SentimentContent>(sentimentFile()).state,
  });
  return builtIn;
}

/**
 * Gives `tonemill/core` one more language, from its file in `tonemill/languages/`. Returns its ISO 639-1 code.
 *
 * @example
 * addLanguage(await (await fetch("/es.tm")).arrayBuffer());
 * sentiment("Muy malo").label; // "negative"
 */
export function addLanguage(file: ArrayBuffer | Uint8Array): string {
  const model = builtInSentiment();
  try {
    const { info, state } = parseModelFile<SentimentContent>(new Uint8Array(file));
    const [code] = info.languages;
    if (model.info.languages.indexOf(code) <= ENGLISH) throw new Error(`No language "${code}" can be added.`);
    model.add(code, state);
    return code;
  } catch (cause) {
    const fix = "Give all the bytes of a file such as tonemill/languages/es.";
    throw new InputError(`This is not a language's model. ${fix}`, { cause });
  }
}

/** The built-in model as plain data, for a model that builds on it. Only English and these languages are kept. */
export function builtInSentimentContent(languages?: readonly string[]): SentimentContent {
  const copied = (file?: Uint8Array) => parseModelFile<SentimentContent>((file as Uint8Array).slice());
  const info = shippedCard();
  const { state } = copied(sentimentFile());
  const kept = info.languages.slice(1).filter((code) => languages?.includes(code) ?? true);
  const others = Object.fromEntries(kept.map((code) => [code, copied(languageFile(code)).state]));
  return { info, state, others };
}

export function openSentiment(content: SentimentContent): Model {
  return new SentimentModel(content).asModel();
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
