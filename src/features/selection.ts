// Ranks columns by what their presence in a text says about its class.
import { InputError } from "../base/errors.ts";
import type { SparseMatrix } from "../math/sparse.ts";
import type { FeatureTargets } from "./feature.ts";
import { classSizes, presenceByClass } from "./presence.ts";
import type { Selection } from "./spec.ts";

/** Without a floor, PMI's best terms are those seen once. */
const PMI_MIN_DOCUMENTS = 5;
const NEVER = Number.NEGATIVE_INFINITY;

/** A term is in `both` of a class's `inClass` rows, and in `withTerm` of all the `rows`. */
type ClassScore = (both: number, withTerm: number, inClass: number, rows: number) => number;

const CLASS_SCORES = {
  chi2: (both, withTerm, inClass, rows) => (both - (withTerm * inClass) / rows) ** 2 / ((withTerm * inClass) / rows),
  pmi: (both, withTerm, inClass, rows) =>
    withTerm < PMI_MIN_DOCUMENTS ? NEVER : Math.log(both / withTerm / (inClass / rows)),
  dfs: (both, withTerm, inClass, rows) =>
    both / withTerm / (1 - both / inClass + (withTerm - both) / (rows - inClass || 1) + 1),
} satisfies Record<string, ClassScore>;

export function scoreColumns(
  matrix: SparseMatrix,
  targets: FeatureTargets,
  method: keyof typeof CLASS_SCORES,
): Float64Array {
  const sizes = classSizes(targets);
  const presence = presenceByClass(matrix, targets);
  const classScore = CLASS_SCORES[method];
  return new Float64Array(matrix.columns).map((_, column) => {
    const start = column * sizes.length;
    let withTerm = 0;
    for (let label = 0; label < sizes.length; label++) withTerm += presence[start + label];
    if (withTerm === 0) return NEVER;
    let total = method === "pmi" ? NEVER : 0;
    for (let label = 0; label < sizes.length; label++) {
      if (sizes[label] === 0) continue;
      const score = classScore(presence[start + label], withTerm, sizes[label], matrix.rows);
      total = method === "pmi" ? Math.max(total, score) : total + score;
    }
    return total;
  });
}

/** Higher is better. Equal scores share the mean of their ranks. */
function ranksOf(scores: Float64Array): Float64Array {
  const sorted = scores.toSorted();
  const rankOf = new Map<number, number>();
  for (let first = 0, end = 1; first < sorted.length; end++) {
    if (sorted[end] === sorted[first]) continue;
    rankOf.set(sorted[first], (first + end - 1) / 2);
    first = end;
  }
  return scores.map((score) => rankOf.get(score) ?? 0);
}

function summedRanks(matrix: SparseMatrix, targets: FeatureTargets): Float64Array {
  const [chi2, pmi, dfs] = (["chi2", "pmi", "dfs"] as const).map((method) =>
    ranksOf(scoreColumns(matrix, targets, method)),
  );
  return chi2.map((rank, column) => rank + pmi[column] + dfs[column]);
}

/** The columns with the `count` highest scores, in rising order. Ties go to the earlier column. */
export function topColumns(scores: Float64Array, count: number): Int32Array {
  const cut = scores.toSorted().at(-count) ?? NEVER;
  let roomAtCut = cut === NEVER ? 0 : scores.reduce((room, score) => room - Number(score > cut), count);
  return Int32Array.from(scores.keys()).filter((at) => scores[at] > cut || (scores[at] === cut && roomAtCut-- > 0));
}

export function selectColumns(matrix: SparseMatrix, targets: FeatureTargets, { method, top }: Selection): Int32Array {
  const kept = topColumns(method === "all" ? summedRanks(matrix, targets) : scoreColumns(matrix, targets, method), top);
  if (kept.length > 0) return kept;
  throw new InputError(`PMI needs terms that occur in ${PMI_MIN_DOCUMENTS} training texts or more. Select by "chi2".`);
}
