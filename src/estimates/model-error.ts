import type { ModelError } from "../findings/estimate-format.ts";
import { sum } from "../math/sum.ts";
import { correctedShare, kishSize, LEAST_LABELS } from "./corrected-share.ts";
import type { LabelledRow } from "./groups.ts";

export function measureModelError(rows: LabelledRow[], classes: string[], multiLabel: boolean): ModelError {
  const weightOf = (some: LabelledRow[]) => sum(some.map(({ weight }) => weight));
  const isRight = ({ truth, labels }: LabelledRow) =>
    truth.length === labels.length && truth.every((label) => labels.includes(label));
  const hits = rows.map((row) => ({ ...row, truth: Number(isRight(row)), prediction: 0 }));
  const perClass = classes.map((label, at) => {
    const predicted = rows.filter(({ labels }) => labels.includes(at));
    const actual = rows.filter(({ truth }) => truth.includes(at));
    const both = weightOf(actual.filter(({ labels }) => labels.includes(at)));
    const shareOf = (some: LabelledRow[]) => (some.length > 0 ? both / weightOf(some) : undefined);
    const confused = classes.map((_, given) => actual.filter(({ labels }) => labels[0] === given).length);
    return { scores: { label, precision: shareOf(predicted), recall: shareOf(actual) }, confused };
  });
  return {
    accuracy: kishSize(rows) >= LEAST_LABELS ? correctedShare(hits) : undefined,
    classes: perClass.map(({ scores }) => scores),
    confusion: multiLabel ? undefined : perClass.map(({ confused }) => confused),
  };
}
