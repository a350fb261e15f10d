import { POLARITIES } from "../../src/base/polarity.ts";
import type { Examples, Targets } from "../../src/models/families/family.ts";
import { inputsOf } from "../../src/recipes/model.ts";
import { tokenizeAll } from "../../src/text/token-rows.ts";
import type { Example } from "./corpus.ts";

/** Within each source every class weighs the same, so that no set's mix of classes becomes the model's bias. */
export function balancingWeights(rows: readonly Example[]): Float32Array {
  const counts = new Map<string, number[]>();
  for (const { source, label } of rows) {
    if (!counts.has(source)) counts.set(source, [0, 0, 0]);
    (counts.get(source) as number[])[label]++;
  }
  return Float32Array.from(rows, ({ source, label }) => {
    const present = (counts.get(source) as number[]).filter(Boolean);
    return present.reduce((sum, count) => sum + count) / present.length / (counts.get(source) as number[])[label];
  });
}

export const textInputs = (texts: readonly string[]) => inputsOf({ texts, tokens: () => tokenizeAll(texts) });

export function polarityExamples(rows: readonly Example[], targets: Partial<Targets> = {}): Examples {
  return {
    inputs: textInputs(rows.map(({ text }) => text)),
    targets: {
      classes: [...POLARITIES],
      multiLabel: false,
      labels: Int32Array.from(rows, ({ label }) => label),
      weights: balancingWeights(rows),
      ...targets,
    },
  };
}
