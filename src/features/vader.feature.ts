// VADER's score of the uncleaned text. It knows English words that a small training set never shows.
import * as z from "zod";
import { fromDense, type SparseMatrix } from "../math/sparse.ts";
import { vaderCompound } from "../text/rules/vader.ts";
import type { Documents, FeatureType } from "./feature.ts";

/** How negative, then how positive, so that a linear model can weigh the two sides apart. */
function sides({ texts }: Documents): SparseMatrix {
  const table = new Float32Array(texts.length * 2);
  texts.forEach((text, row) => {
    const score = vaderCompound(text);
    table[2 * row + Number(score > 0)] = Math.abs(score);
  });
  return fromDense(table, 2);
}

export const feature: FeatureType<object, null> = {
  settings: z.strictObject({}),
  derived: false,
  native: false,
  fit: async (inputs) => ({ state: null, matrix: sides(inputs) }),
  open: async () => sides,
};
