import { emotionsFile } from "../../../base/assets.ts";
import { parseModelFile } from "../../../base/model-layout.ts";
import { sigmoid } from "../../../math/probability.ts";
import { scan } from "../../../text/scanner.ts";
import type { TokenBuffer } from "../../../text/token-buffer.ts";
import { byName } from "../../by-name.ts";
import type { ModelInfo } from "../../contract.ts";
import type { FastState } from "../../families/neural/fast/layout.ts";
import { FastNetwork } from "../../families/neural/fast/network.ts";

/** The classes are the eight emotions and then the fine labels, so that scoring can stop after eight. */
export interface EmotionContent {
  info: ModelInfo;
  state: FastState;
  /** The logit from which each of the eight applies. */
  thresholds: number[];
}

export class EmotionModel {
  private readonly network: FastNetwork;
  private readonly fineByName: ReturnType<typeof byName>;
  /** Each order of emotions that has been found, by a number with a digit for each. */
  private readonly lists = new Map<number, readonly string[]>();

  constructor(readonly content: EmotionContent) {
    this.network = new FastNetwork(content.state);
    this.fineByName = byName(content.info.classes.slice(content.thresholds.length));
  }

  /** Those of the eight emotions that apply, strongest first. */
  find(text: string): string[] {
    return [...this.findIn(scan(text))];
  }

  /** The same for the text scanned last. Texts with the same emotions share one list. */
  findIn(tokens: TokenBuffer): readonly string[] {
    const { thresholds } = this.content;
    this.network.reader.read(tokens);
    const logits = this.network.logits(thresholds.length);
    let order = 0;
    for (;;) {
      let strongest = -1;
      for (let emotion = 0; emotion < thresholds.length; emotion++) {
        if (logits[emotion] >= thresholds[emotion] && (strongest < 0 || logits[emotion] > logits[strongest]))
          strongest = emotion;
      }
      if (strongest < 0) return this.lists.get(order) ?? this.listOf(order);
      order = 10 * order + strongest + 1;
      logits[strongest] = -Infinity;
    }
  }

  /** The probability of each of GoEmotions' labels. */
  fine(text: string): Record<string, number> {
    this.network.reader.read(scan(text));
    const logits = this.network.logits();
    return this.fineByName((index) => sigmoid(logits[this.content.thresholds.length + index]));
  }

  private listOf(order: number): readonly string[] {
    const list = Array.from(order ? `${order}` : "", (digit) => this.content.info.classes[Number(digit) - 1]);
    this.lists.set(order, list);
    return list;
  }
}

let builtIn: EmotionModel | undefined;

export function builtInEmotions(): EmotionModel {
  builtIn ??= new EmotionModel(parseModelFile(emotionsFile()));
  return builtIn;
}
