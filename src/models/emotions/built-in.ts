import { readModelFile } from "../../base/model-file.ts";
import { packageFile } from "../../base/package.ts";
import { sigmoid } from "../../math/probability.ts";
import { scan } from "../../text/scanner.ts";
import type { ModelInfo } from "../contract.ts";
import type { FastState } from "../fast/layout.ts";
import { FastNetwork } from "../fast/network.ts";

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

  constructor(readonly content: EmotionContent) {
    this.network = new FastNetwork(content.state);
    this.logits = new Float32Array(content.thresholds.length);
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
    const logits = this.network.logitsOf([text]);
    const { classes } = this.content.info;
    const fine: Record<string, number> = {};
    for (let label = this.logits.length; label < classes.length; label++) fine[classes[label]] = sigmoid(logits[label]);
    return fine;
  }
}

let builtIn: EmotionModel | undefined;

export function builtInEmotions(): EmotionModel {
  builtIn ??= new EmotionModel(readModelFile(packageFile("assets/emotions.tm")));
  return builtIn;
}
