import { readModelFile } from "../../../base/model-file.ts";
import { packageFile } from "../../../base/package.ts";
import { sigmoid } from "../../../math/probability.ts";
import { scan } from "../../../text/scanner.ts";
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
  private readonly logits: Float32Array;
  private readonly allLogits: Float32Array;
  private readonly fineByName: ReturnType<typeof byName>;

  constructor(readonly content: EmotionContent) {
    this.network = new FastNetwork(content.state);
    this.logits = new Float32Array(content.thresholds.length);
    this.allLogits = new Float32Array(content.info.classes.length);
    this.fineByName = byName(content.info.classes.slice(this.logits.length));
  }

  /** Those of the eight emotions that apply, strongest first. */
  find(text: string): string[] {
    const { logits, network } = this;
    const { info, thresholds } = this.content;
    network.reader.read(scan(text));
    network.writeLogits(logits, 0, logits.length);
    const found: string[] = [];
    for (;;) {
      let strongest = -1;
      for (let emotion = 0; emotion < logits.length; emotion++) {
        if (logits[emotion] >= thresholds[emotion] && (strongest < 0 || logits[emotion] > logits[strongest]))
          strongest = emotion;
      }
      if (strongest < 0) return found;
      found.push(info.classes[strongest]);
      logits[strongest] = -Infinity;
    }
  }

  /** The probability of each of GoEmotions' labels. */
  fine(text: string): Record<string, number> {
    const { allLogits, logits, network } = this;
    network.reader.read(scan(text));
    network.writeLogits(allLogits, 0);
    return this.fineByName((index) => sigmoid(allLogits[logits.length + index]));
  }
}

let builtIn: EmotionModel | undefined;

export function builtInEmotions(): EmotionModel {
  builtIn ??= new EmotionModel(readModelFile(packageFile("assets/emotions.tm")));
  return builtIn;
}
