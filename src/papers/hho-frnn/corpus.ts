// The paper's pictures of its data, and its other source of labels.

import { plural } from "../../base/wording.ts";
import { ruleModel } from "../../models/built-in/rules.ts";
import { Dataset } from "../../models/families/dataset.ts";
import { BLUE } from "../../report/kit/colors.ts";
import { figure } from "../../report/kit/figure.ts";
import { heatMap } from "../../report/kit/heat-map.ts";
import type { Html } from "../../report/kit/html.ts";
import { wordCloud } from "../../report/word-cloud.ts";
import type { SystemResult } from "./system.ts";

const CLOUD_WORDS = 80;

export function cloudChart(data: Dataset): Html {
  const { vocabulary, ids } = data.tokens(["drop-links", "drop-mentions", "drop-punctuation", "drop-stop-words"]);
  const counted = vocabulary.map((text) => ({ text, weight: 0 }));
  for (const id of ids) counted[id].weight++;
  const words = counted
    .sort((a, b) => b.weight - a.weight)
    .slice(0, CLOUD_WORDS)
    .map((word) => ({ ...word, color: BLUE, title: plural(word.weight, "use"), tags: {} }));
  return figure({
    title: "The commonest words",
    half: true,
    drawing: (width) => wordCloud(words, width),
    data: { columns: ["word", "uses"], rows: words.map(({ text, weight }) => [text, weight]) },
  });
}

export function correlationChart({ names, values }: SystemResult["correlations"]): Html {
  return heatMap({
    title: "Correlation matrix",
    note: "Between the fuzzy network's main inputs and the label, on the test rows. Only positive values are shaded.",
    rows: { label: "Input", names },
    columns: { label: "Input", names },
    values,
    format: (value) => value.toFixed(2),
  });
}

/** The texts that TextBlob scores above or below zero, labelled by that sign. */
export async function labelledByTextBlob({ texts }: Dataset): Promise<Dataset> {
  const { values } = await ruleModel("textblob").predict(texts);
  const labels = Int32Array.from(values.filter(Boolean), (score) => Number(score > 0));
  const scored = texts.filter((_, row) => values[row]);
  return new Dataset(scored, { classes: ["negative", "positive"], multiLabel: false, labels });
}
