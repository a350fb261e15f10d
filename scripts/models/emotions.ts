import { encodeModelFile } from "../../src/base/model-file.ts";
import { packageFile } from "../../src/base/package.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { argmax, sigmoid } from "../../src/math/probability.ts";
import type { EmotionContent } from "../../src/models/built-in/emotions/built-in.ts";
import { EIGHT_EMOTIONS } from "../../src/models/built-in/emotions/mapping.ts";
import type { Examples } from "../../src/models/families/family.ts";
import { family } from "../../src/models/families/neural/fast/family.ts";
import { FastNetwork } from "../../src/models/families/neural/fast/network.ts";
import { trainFast } from "../../src/models/families/neural/fast/train.ts";
import type { WordKnowledge } from "../../src/models/families/neural/fast/word-table.ts";
import { type DataRow, readDataSet } from "../data-sets.ts";
import { repaired } from "./corpus.ts";
import { textInputs } from "./examples.ts";
import { generatedEmotions } from "./generated/emotions.ts";

const SETTINGS = { channels: 32, hiddenUnits: 128, maxWords: 24_000, epochs: 6 };

export const emotionRows = (data: string, part: string) =>
  readDataSet(data, `goemotions/${part}`).map((row) => ({ ...row, text: repaired(row.text) }));

/** Each output's name, and the labels of which any one makes it apply. */
type Outputs = [name: string, labels: string[]][];

function emotionExamples(rows: Pick<DataRow, "text" | "labels">[], outputs: Outputs): Examples {
  const values = Float32Array.from(rows.flatMap((row) => outputs.map(([, members]) => Number(hasAny(row, members)))));
  const labels = Int32Array.from(rows, (_, row) => argmax(values, row * outputs.length, outputs.length));
  const classes = outputs.map(([name]) => name);
  return { inputs: textInputs(rows.map(({ text }) => text)), targets: { classes, multiLabel: true, labels, values } };
}

export const hasAny = ({ labels }: Pick<DataRow, "labels">, members: string[]) =>
  members.some((label) => labels?.includes(label));

export function f1Score(found: boolean[], truths: boolean[]): number {
  const count = (flags: boolean[]) => flags.filter(Boolean).length;
  return (2 * count(found.map((isFound, row) => isFound && truths[row]))) / (count(found) + count(truths));
}

/** The probability with the best F1, smoothed over its neighbours. */
export function bestThreshold(probabilities: number[], truths: boolean[]): number {
  const thresholds = Array.from({ length: 23 }, (_, step) => (step + 3) / 50);
  const f1 = (threshold: number) =>
    f1Score(
      probabilities.map((probability) => probability >= threshold),
      truths,
    );
  return thresholds[argmax(thresholds.map((at) => f1(at - 0.04) + f1(at) + f1(at + 0.04)))];
}

async function trainEmotions(data: string, knowledge: WordKnowledge): Promise<EmotionContent> {
  const [training, validation] = ["train", "val"].map((part) => emotionRows(data, part));
  const fine = [...new Set(training.flatMap(({ labels }) => labels ?? []))].sort();
  const eight = Object.entries(EIGHT_EMOTIONS);
  const outputs: Outputs = [...eight, ...fine.map((label): Outputs[number] => [label, [label]])];
  const heldOut = emotionExamples(validation, outputs);
  const { state } = await trainFast(
    emotionExamples([...training, ...generatedEmotions()], outputs),
    family.settings.parse(SETTINGS),
    { seed: 1, threads: 1, validation: heldOut },
    knowledge,
  );
  const logits = new FastNetwork(state).logitsOf(heldOut.inputs.texts);
  const thresholds = eight.map(([, members], emotion) => {
    const probabilities = validation.map((_, row) => sigmoid(logits[row * outputs.length + emotion]));
    const probability = bestThreshold(
      probabilities,
      validation.map((row) => hasAny(row, members)),
    );
    return Math.log(probability / (1 - probability));
  });
  const card = {
    description:
      "Tonemill's built-in emotion model. It reads wording: it is not a diagnosis of anyone's state of mind.",
    data: ["GoEmotions (Demszky and others, 2020; CC BY 4.0)", "Generated, model-labelled sentences"],
  };
  const { classes } = heldOut.targets;
  return { info: { name: "emotions", classes, output: "multi-label", languages: ["en"], card }, state, thresholds };
}

export async function buildEmotionModel(data: string, knowledge: WordKnowledge): Promise<void> {
  await writeWhole(packageFile("assets/emotions.tm"), encodeModelFile(await trainEmotions(data, knowledge)));
}
