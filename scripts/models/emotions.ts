import { encodeModelFile } from "../../src/base/model-file.ts";
import { packageFile } from "../../src/base/package.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { argmax } from "../../src/math/probability.ts";
import { type EmotionContent, type EmotionGroup, groupStrength } from "../../src/models/emotions/built-in.ts";
import { EIGHT_EMOTIONS } from "../../src/models/emotions/mapping.ts";
import type { Examples } from "../../src/models/family.ts";
import { family } from "../../src/models/fast/family.ts";
import { FastNetwork } from "../../src/models/fast/network.ts";
import { trainFast } from "../../src/models/fast/train.ts";
import type { WordKnowledge } from "../../src/models/fast/word-table.ts";
import { type DataRow, readDataSet } from "../data-sets.ts";
import { repaired } from "./corpus.ts";
import { textInputs } from "./examples.ts";
import { generatedEmotions } from "./generated/emotions.ts";

const SETTINGS = { channels: 32, hiddenUnits: 128, maxWords: 24_000, epochs: 6 };

export const emotionRows = (data: string, part: string) =>
  readDataSet(data, `goemotions/${part}`).map((row) => ({ ...row, text: repaired(row.text) }));

function emotionExamples(rows: Pick<DataRow, "text" | "labels">[], classes: string[]): Examples {
  const values = Float32Array.from(rows.flatMap(({ labels }) => classes.map((name) => Number(labels?.includes(name)))));
  const labels = Int32Array.from(rows, (_, row) => argmax(values, row * classes.length, classes.length));
  return { inputs: textInputs(rows.map(({ text }) => text)), targets: { classes, multiLabel: true, labels, values } };
}

/** A function from a group and a threshold to its F1 on these rows. */
export function groupScorer({ info, state }: Omit<EmotionContent, "groups">, rows: DataRow[]) {
  const logits = new FastNetwork(state).logitsOf(rows.map(({ text }) => text));
  return (group: Omit<EmotionGroup, "threshold">) => {
    const strengths = rows.map((_, row) => groupStrength(group, logits, row * info.classes.length));
    const truths = rows.map(({ labels }) => group.members.some((member) => labels?.includes(info.classes[member])));
    return (threshold: number) => {
      const found = truths.filter((_, row) => strengths[row] >= threshold);
      return (2 * found.filter(Boolean).length) / (found.length + truths.filter(Boolean).length);
    };
  };
}

/** Gives each group the threshold with the best F1 on the validation rows, smoothed over its neighbours. */
export function withThresholds(
  model: Omit<EmotionContent, "groups">,
  mapping: Record<string, string[]>,
  validation: DataRow[],
) {
  const scorer = groupScorer(model, validation);
  const thresholds = Array.from({ length: 23 }, (_, step) => (step + 3) / 50);
  return Object.entries(mapping).map(([name, labels]): EmotionGroup => {
    const group = { name, members: labels.map((label) => model.info.classes.indexOf(label)) };
    const f1 = scorer(group);
    return { ...group, threshold: thresholds[argmax(thresholds.map((at) => f1(at - 0.04) + f1(at) + f1(at + 0.04)))] };
  });
}

async function trainEmotions(data: string, knowledge: WordKnowledge): Promise<EmotionContent> {
  const [training, validation] = ["train", "val"].map((part) => emotionRows(data, part));
  const classes = [...new Set(training.flatMap(({ labels }) => labels ?? []))].sort();
  const { state } = await trainFast(
    emotionExamples([...training, ...generatedEmotions()], classes),
    family.settings.parse(SETTINGS),
    { seed: 1, threads: 1, validation: emotionExamples(validation, classes) },
    knowledge,
  );
  const card = {
    description:
      "Tonemill's built-in emotion model. It reads wording: it is not a diagnosis of anyone's state of mind.",
    data: ["GoEmotions (Demszky and others, 2020; CC BY 4.0)", "Generated, model-labelled sentences"],
  };
  const model = { info: { name: "emotions", classes, output: "multi-label" as const, languages: ["en"], card }, state };
  return { ...model, groups: withThresholds(model, EIGHT_EMOTIONS, validation) };
}

export async function buildEmotionModel(data: string, knowledge: WordKnowledge): Promise<void> {
  await writeWhole(packageFile("assets/emotions.tm"), encodeModelFile(await trainEmotions(data, knowledge)));
}
