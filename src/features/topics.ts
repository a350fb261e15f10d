// What NMF and LDA share.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import type { SparseMatrix } from "../math/sparse.ts";

export const topicCount = z.int().min(2).max(1000).default(20);

export interface TopicState {
  topics: number;
  /** One row per column of the source, with its weight in each topic. */
  terms: Float32Array;
}

export function requireNonNegative(source: SparseMatrix, type: string): SparseMatrix {
  if (source.values.every((value) => value >= 0)) return source;
  throw new InputError(`The ${type} feature cannot be computed from negative values. Point its "from" at word counts.`);
}
