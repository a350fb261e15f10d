import { readModelFile } from "../../base/model-file.ts";
import { packageFile } from "../../base/package.ts";
import { sigmoid } from "../../math/probability.ts";
import { scan } from "../../text/scanner.ts";
import type { ModelInfo } from "../contract.ts";
import type { FastState } from "../fast/layout.ts";
import { FastNetwork } from "../fast/network.ts";

export interface EmotionGroup {
  name: string;
  /** Indices into the fine labels. Their probabilities add up to the group's strength. */
  members: number[];
  threshold: number;
}

export interface EmotionContent {
  info: ModelInfo;
  state: FastState;
  groups: EmotionGroup[];
}

/** Below this logit a label adds under half a percent, which is not worth an exponential. */
const NEGLIGIBLE_LOGIT = -5.5;

export function groupStrength({ members }: Pick<EmotionGroup, "members">, logits: Float32Array, start = 0): number {
  let strength = 0;
  for (const member of members)
    if (logits[start + member] > NEGLIGIBLE_LOGIT) strength += sigmoid(logits[start + member]);
  return strength;
}

export class EmotionModel {
  private readonly network: FastNetwork;
  private readonly logits: Float32Array;
  private readonly strengths: Float64Array;

  constructor(readonly content: EmotionContent) {
    this.network = new FastNetwork(content.state);
    this.logits = new Float32Array(content.info.classes.length);
    this.strengths = new Float64Array(content.groups.length);
  }

  /** Those of the eight emotions that apply, strongest first. */
  find(text: string): string[] {
    this.network.reader.read(scan(text));
    this.network.writeLogits(this.logits, 0);
    const { groups } = this.content;
    const found: string[] = [];
    for (const group of groups) {
      const strength = groupStrength(group, this.logits);
      if (strength < group.threshold) continue;
      let at = found.length;
      for (; at > 0 && this.strengths[at - 1] < strength; at--) {
        found[at] = found[at - 1];
        this.strengths[at] = this.strengths[at - 1];
      }
      found[at] = group.name;
      this.strengths[at] = strength;
    }
    return found;
  }

  /** The probability of each of GoEmotions' labels. */
  fine(text: string): Record<string, number> {
    const logits = this.network.logitsOf([text]);
    return Object.fromEntries(this.content.info.classes.map((name, label) => [name, sigmoid(logits[label])]));
  }
}

let builtIn: EmotionModel | undefined;

export function builtInEmotions(): EmotionModel {
  builtIn ??= new EmotionModel(readModelFile(packageFile("assets/emotions.tm")));
  return builtIn;
}
