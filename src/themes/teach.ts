// Teaches a linear model of words to give the encoder's answers, for the posts that the encoder has no time to read.
import { buildHashTable } from "../math/hash-table.ts";
import { allocateSparse, multiplyDense, type SparseMatrix } from "../math/sparse.ts";
import { solveDualSvm } from "../models/families/classical/linear/dual-svm.ts";
import { passageFeatures } from "../models/themes/features.ts";
import type { Answer, WordModel } from "../models/themes/model.ts";
import { passageSpans } from "../models/themes/passages.ts";
import { scan } from "../text/scanner.ts";

interface Example {
  post: number;
  hashes: number[];
  themes: number[];
}

const FOLDS = 3;
const SOLVER = { cost: 1, tolerance: 0.1, maxEpochs: 30 };

function examplesOf(posts: readonly string[], answers: readonly Answer[][]): Example[] {
  return posts.flatMap((text, post) => {
    const tokens = scan(text);
    return passageSpans(text, tokens).map((span, place) => ({
      post,
      hashes: passageFeatures(text, tokens, span),
      themes: answers[post].flatMap(([passage, theme]) => (passage === place ? theme : [])),
    }));
  });
}

/** Features of two passages or more, each weighed by how rare it is. */
function featureMatrix(examples: readonly Example[]) {
  const counts = new Map<number, number>();
  for (const { hashes } of examples) for (const hash of new Set(hashes)) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => count > 1);
  const columns = new Map(kept.map(([hash], column) => [hash, column]));
  const scales = kept.map(([, count]) => (Math.log(1 + examples.length / count) / Math.log(examples.length)) ** 1);
  const entries = examples.reduce((total, { hashes }) => total + hashes.length, 0);
  const matrix = allocateSparse(examples.length, kept.length, entries);
  let next = 0;
  for (const [row, { hashes }] of examples.entries()) {
    for (const hash of hashes) {
      const column = columns.get(hash);
      if (column === undefined) continue;
      matrix.indices[next] = column;
      matrix.values[next++] = scales[column] / Math.sqrt(hashes.length);
    }
    matrix.offsets[row + 1] = next;
  }
  return { matrix, columns, scales };
}

/**
 * Fits a theme once for each fold left out, and averages. Its threshold is the one at which the passages left out get
 * the theme as often as the encoder gives it, so that the file's shares are not bent towards the common themes.
 */
function fitTheme(matrix: SparseMatrix, examples: readonly Example[], theme: number, seed: number) {
  const signs = Int8Array.from(examples, ({ themes }) => (themes.includes(theme) ? 1 : -1));
  const positives = signs.filter((sign) => sign > 0).length;
  const weights = new Float32Array(matrix.columns);
  if (!positives) return { weights, bias: -1, positives, agreed: 0 };
  const heldOut = new Float32Array(matrix.rows);
  let bias = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const costs = Float32Array.from(examples, ({ post }) => (post % FOLDS === fold ? 0 : SOLVER.cost));
    const plane = solveDualSvm({ matrix, costs, ...SOLVER, seed }, signs, true);
    const scores = multiplyDense(matrix, plane.weights, 1, plane.bias);
    for (let row = 0; row < scores.length; row++) if (!costs[row]) heldOut[row] = scores[row];
    for (let column = 0; column < weights.length; column++) weights[column] += plane.weights[column] / FOLDS;
    bias += plane.bias[0] / FOLDS;
  }
  const threshold = heldOut.toSorted()[Math.max(0, matrix.rows - positives - 1)];
  const agreed = signs.filter((sign, row) => sign > 0 && heldOut[row] > threshold).length;
  return { weights, bias: bias - threshold, positives, agreed };
}

/** `agreement` is the share of the encoder's answers that the model also gives, on passages that it was not taught. */
export function teachWords(posts: readonly string[], answers: readonly Answer[][], themeCount: number, seed: number) {
  const examples = examplesOf(posts, answers);
  const { matrix, columns, scales } = featureMatrix(examples);
  const weights = new Float32Array(matrix.columns * themeCount);
  const bias = new Float32Array(themeCount);
  let [positives, agreed] = [0, 0];
  for (let theme = 0; theme < themeCount; theme++) {
    const fitted = fitTheme(matrix, examples, theme, seed);
    for (const [column, scale] of scales.entries())
      weights[column * themeCount + theme] = fitted.weights[column] * scale;
    bias[theme] = fitted.bias;
    positives += fitted.positives;
    agreed += fitted.agreed;
  }
  const words: WordModel = { features: buildHashTable([...columns]), weights, bias };
  return { words, agreement: positives ? agreed / positives : undefined };
}
