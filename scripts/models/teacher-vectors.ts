// A word's vector: the leading components of the state that a teacher gives it alone, and the teacher's opinion of it.
import { principalComponents, projectDense } from "../../src/features/decomposition/svd.ts";
import { sigmoid } from "../../src/math/probability.ts";
import { stackRows, withProducts } from "../../src/tensor/matrices.ts";
import { probabilitiesOf } from "./examples.ts";
import { type Teacher, wordStates } from "./teaching.ts";

/** As large as GloVe's values. */
const SCALE = 0.35;
const OPINION_SCALE = 2;
const SAMPLE = 24_000;
const OPTIONS = { seed: 1, threads: 1, whiten: true };

/** A vector ends with the probability of each class. */
export function setOpinion(vector: Float32Array, shares: ArrayLike<number>): void {
  const centred = Array.from(shares, (share) => OPINION_SCALE * (share - 1 / shares.length));
  vector.set(centred, vector.length - shares.length);
}

/** Each list of words is centred on its own mean, which takes out what only marks its language. */
export async function teacherVectors(teacher: Teacher, lists: string[][], components: number) {
  const answers = await wordStates(teacher, lists.flat());
  const answerTo = (word: string) => answers.get(word) as Float32Array;
  const centred = lists.map((words) => {
    const states = words.map((word) => answerTo(word).subarray(teacher.classCount));
    const mean = new Float32Array(states[0].length);
    for (const state of states) for (let at = 0; at < mean.length; at++) mean[at] += state[at] / states.length;
    const matrix = stackRows(states, mean.length);
    for (let at = 0; at < matrix.data.length; at++) matrix.data[at] -= mean[at % mean.length];
    return matrix;
  });
  const width = centred[0].shape[1];
  const sample = centred.flatMap(({ data, shape: [rows] }) =>
    Array.from({ length: Math.min(rows, Math.floor(SAMPLE / lists.length)) }, (_, row) =>
      data.subarray(row * width, (row + 1) * width),
    ),
  );
  const projection = await principalComponents(stackRows(sample, width), components, OPTIONS);
  return withProducts(OPTIONS, async (products) => {
    const vectors: Map<string, Float32Array>[] = [];
    for (const [list, words] of lists.entries()) {
      const { data } = await projectDense(centred[list], projection, products);
      const vectorOf = (word: string, row: number) => {
        const vector = new Float32Array(components + teacher.classCount);
        for (let at = 0; at < components; at++) vector[at] = SCALE * data[row * components + at];
        const logits = answerTo(word).subarray(0, teacher.classCount);
        setOpinion(vector, teacher.multiLabel ? logits.map(sigmoid) : probabilitiesOf(logits));
        return vector;
      };
      vectors.push(new Map(words.map((word, row) => [word, vectorOf(word, row)])));
    }
    return vectors;
  });
}
