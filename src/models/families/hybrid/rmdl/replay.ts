// Rehearsal: an update trains on its new rows and on a sample of all earlier ones, so that it does not forget them.
import type { Random } from "../../../../math/random.ts";
import { joinRows, type SparseMatrix, takeRows } from "../../../../math/sparse.ts";
import type { Examples } from "../../family.ts";
import { rowWeights } from "../../fitting/calibration.ts";

/** Plain data. */
export interface ReplayRows {
  texts: readonly string[];
  matrix: SparseMatrix;
  labels: Int32Array;
  weights: Float32Array;
  /** A random number per row. Keeping the lowest gives every row ever seen the same chance. */
  tickets: Float32Array;
}

/** The new rows, then those to rehearse. */
export function withReplay({ inputs, targets }: Examples, random: Random, replay?: ReplayRows): ReplayRows {
  const weights = rowWeights(targets);
  const tickets = weights.map(() => random.uniform());
  const fresh = { texts: inputs.texts, matrix: inputs.matrix(), labels: targets.labels, weights, tickets };
  if (!replay) return fresh;
  return {
    texts: [...fresh.texts, ...replay.texts],
    matrix: joinRows([fresh.matrix, replay.matrix]),
    labels: Int32Array.from([...fresh.labels, ...replay.labels]),
    weights: Float32Array.from([...weights, ...replay.weights]),
    tickets: Float32Array.from([...tickets, ...replay.tickets]),
  };
}

export function sampleOf({ texts, matrix, labels, weights, tickets }: ReplayRows, size: number): ReplayRows {
  const rows = Int32Array.from(tickets.keys())
    .sort((a, b) => tickets[a] - tickets[b])
    .subarray(0, size);
  return {
    texts: Array.from(rows, (row) => texts[row]),
    matrix: takeRows(matrix, rows),
    labels: rows.map((row) => labels[row]),
    weights: Float32Array.from(rows, (row) => weights[row]),
    tickets: Float32Array.from(rows, (row) => tickets[row]),
  };
}
