// Corrected shares for each group of a scored file, gathered in one pass.
import { InputError } from "../base/errors.ts";
import type { GroupEstimate } from "../findings/estimate-format.ts";
import { compareText } from "../findings/strings.ts";
import { sum } from "../math/sum.ts";
import { correctedShare, kishSize, LEAST_LABELS, type Stratum } from "./corrected-share.ts";
import type { SampledRow } from "./label-file.ts";
import type { LabelledRow } from "./model-error.ts";
import { combination, type ScoredRow } from "./scored-file.ts";

/** Room for a report's thousand periods in every country. */
const MOST_GROUPS = 300_000;
/** No estimate is given when more of a group than this lies in strata that nobody labelled. */
const MOST_UNCOVERED = 0.05;

/** A row of the sample, weighted so that the labelled rows of each stratum stand for its blank ones too. */
export interface Drawn {
  truth?: number[];
  weight: number;
  stratum: Stratum;
}

export function weighSample(rows: readonly SampledRow[]): Map<number, Drawn> {
  const strata = new Map<string, Stratum & { drawn: number }>();
  const members = rows.map((row) => {
    const stratum = strata.get(row.stratum) ?? { drawn: 0, labelled: 0 };
    stratum.drawn++;
    if (row.labels) stratum.labelled++;
    strata.set(row.stratum, stratum);
    return { ...row, stratum };
  });
  return new Map(
    members.map(({ number, labels, weight, stratum }) => [
      number,
      { truth: labels, weight: labels ? (weight * stratum.drawn) / stratum.labelled : weight, stratum },
    ]),
  );
}

export class GroupTotals {
  n = 0;
  readonly labelled: LabelledRow[] = [];
  private uncovered = 0;
  private readonly perClass;

  constructor(
    private readonly classes: readonly string[],
    private readonly keys: string[] = [],
  ) {
    this.perClass = classes.map(() => ({ given: 0, sum: 0, squares: 0 }));
  }

  add(row: ScoredRow, drawn?: Drawn): void {
    this.n++;
    for (const label of row.labels) this.perClass[label].given++;
    for (let at = 0; at < row.predictions.length; at++) {
      this.perClass[at].sum += row.predictions[at];
      this.perClass[at].squares += row.predictions[at] * row.predictions[at];
    }
    if (drawn?.truth) this.labelled.push({ ...row, ...drawn, truth: drawn.truth });
    else if (drawn?.stratum.labelled === 0) this.uncovered += drawn.weight;
  }

  estimate(): GroupEstimate {
    const { keys, n, labelled } = this;
    const note = this.shortfall();
    const shares = this.classes.map((label, at) => {
      const sample = labelled.map(({ truth, predictions, weight, stratum }) => ({
        truth: Number(truth.includes(at)),
        prediction: predictions[at],
        weight,
        stratum,
      }));
      const corrected = note ? undefined : correctedShare(sample, { ...this.perClass[at], n });
      return { label, rawShare: this.perClass[at].given / n, corrected };
    });
    return { keys, n, labelled: labelled.length, shares, note };
  }

  private shortfall(): string | undefined {
    const { labelled, uncovered } = this;
    if (labelled.length < LEAST_LABELS) return `too few labels (${LEAST_LABELS} are needed)`;
    if (kishSize(labelled) < LEAST_LABELS) return "too few labels, given their uneven weights";
    const covered = sum(labelled.map(({ weight }) => weight));
    return uncovered > MOST_UNCOVERED * (covered + uncovered) ? "some strata have no labels" : undefined;
  }
}

/** Totals for each combination of the values of some keys. */
export class Groups {
  private readonly totals = new Map<string, GroupTotals>();

  constructor(
    readonly by: string[],
    private readonly classes: readonly string[],
  ) {}

  /** The group of one row of a block. `values` has a list for each key. */
  of(values: string[][], row: number): GroupTotals {
    const key = combination(values, row);
    let totals = this.totals.get(key);
    if (!totals) {
      if (this.totals.size >= MOST_GROUPS) {
        throw new InputError(
          `--by ${this.by} makes over ${MOST_GROUPS} groups, too many to estimate. Choose coarser ones.`,
        );
      }
      totals = new GroupTotals(
        this.classes,
        values.map((each) => each[row]),
      );
      this.totals.set(key, totals);
    }
    return totals;
  }

  estimate(): GroupEstimate[] {
    return [...this.totals].sort(([a], [b]) => compareText(a, b)).map(([, totals]) => totals.estimate());
  }
}
