// Corrected shares for each group of a scored file, gathered in one pass.
import { InputError } from "../base/errors.ts";
import type { GroupEstimate, Grouping, Interval } from "../findings/estimate-format.ts";
import { compareText } from "../findings/strings.ts";
import { sum } from "../math/sum.ts";
import { addingUp, correctedShare, kishSize, LEAST_LABELS, type Stratum } from "./corrected-share.ts";
import { combination } from "./keys.ts";
import type { SampledRow } from "./label-file.ts";
import type { FoundRow } from "./sampled-rows.ts";

/** Room for a report's thousand periods in every country. */
const MOST_GROUPS = 300_000;
/** No estimate is given when more of a group than this lies in strata that nobody labelled. */
const MOST_UNCOVERED = 0.05;

export interface ModelAnswer {
  /** The model's classes, as positions. */
  labels: number[];
  /** Per class. Where they are absent, the labels stand for 1 and the rest for 0. */
  predictions?: number[];
}

/** A row of the sample, weighted so that the labelled rows of each stratum stand for its blank ones too. */
export interface Drawn {
  /** The coders' classes. */
  truth?: number[];
  weight: number;
  stratum: Stratum;
}

export type LabelledRow = ModelAnswer & Required<Drawn>;

export interface Weighing {
  drawn: Map<SampledRow, Drawn>;
  /** The share of the frame in strata that have no row left. They may lie in any group. */
  unsampled: number;
  /** False when the model's answers would mislead, and the labels must stand alone. */
  usesModel: boolean;
  /** Each row has one class. */
  isExclusive: boolean;
}

export function weighLabels(found: FoundRow[], truths: Map<SampledRow, number[]>): Map<SampledRow, Drawn> {
  const strata = new Map<string, Stratum & { all: number; ofLabelled: number }>();
  const members = found.map(({ row, weight }) => {
    const stratum = strata.get(row.stratum) ?? { labelled: 0, all: 0, ofLabelled: 0 };
    strata.set(row.stratum, stratum);
    stratum.all += weight;
    if (truths.has(row)) {
      stratum.labelled++;
      stratum.ofLabelled += weight;
    }
    return { row, weight, stratum, truth: truths.get(row) };
  });
  return new Map(
    members.map(({ row, weight, stratum, truth }) => [
      row,
      { truth, stratum, weight: truth ? (weight * stratum.all) / stratum.ofLabelled : weight },
    ]),
  );
}

class GroupTotals {
  private n = 0;
  private readonly sampled: (ModelAnswer & { row: SampledRow })[] = [];
  private readonly perClass;

  constructor(
    private readonly classes: readonly string[],
    private readonly keys: string[] = [],
  ) {
    this.perClass = classes.map(() => ({ given: 0, sum: 0, squares: 0 }));
  }

  add(answer: ModelAnswer, row?: SampledRow): void {
    this.n++;
    for (const label of answer.labels) this.perClass[label].given++;
    const { predictions = [] } = answer;
    for (let at = 0; at < predictions.length; at++) {
      this.perClass[at].sum += predictions[at];
      this.perClass[at].squares += predictions[at] * predictions[at];
    }
    if (row) this.sampled.push({ ...answer, row });
  }

  labelled({ drawn }: Weighing): (LabelledRow & { row: SampledRow })[] {
    return this.sampled.flatMap((answer) => {
      const { truth, ...rest } = drawn.get(answer.row) as Drawn;
      return truth ? { ...answer, ...rest, truth } : [];
    });
  }

  estimate(weighing: Weighing): GroupEstimate {
    const { keys, n } = this;
    const labelled = this.labelled(weighing);
    const inBlankStrata = this.sampled
      .map(({ row }) => weighing.drawn.get(row) as Drawn)
      .filter(({ stratum }) => !stratum.labelled);
    const [covered, blank] = [labelled, inBlankStrata].map((rows) => sum(rows.map(({ weight }) => weight)));
    const uncovered = weighing.unsampled + blank / (covered + blank || 1);
    const shortfall = shortfallOf(labelled, uncovered);
    const intervals = shortfall
      ? []
      : this.classes.map((_, at) => widened(this.correct(labelled, at, weighing), uncovered));
    const corrected = weighing.isExclusive ? addingUp(intervals) : intervals;
    const shares = this.classes.map((label, at) => ({
      label,
      rawShare: this.perClass[at].given / n,
      corrected: corrected[at],
    }));
    return { keys, n, labelled: labelled.length, shares, ...shortfall };
  }

  private correct(labelled: LabelledRow[], at: number, { usesModel }: Weighing): Interval {
    const sample = labelled.map(({ truth, labels, predictions, weight, stratum }) => ({
      truth: Number(truth.includes(at)),
      prediction: predictions?.[at] ?? Number(labels.includes(at)),
      weight,
      stratum,
    }));
    const { given, ...moments } = this.perClass[at];
    const all = labelled[0].predictions ? moments : { sum: given, squares: given };
    return correctedShare(sample, usesModel ? { ...all, n: this.n } : undefined);
  }
}

/** The rows that no label stands for may all be in the class, or all out of it. */
function widened({ estimate, low, high }: Interval, uncovered: number): Interval {
  return { estimate, low: low * (1 - uncovered), high: high + (1 - high) * uncovered };
}

function shortfallOf(labelled: LabelledRow[], uncovered: number): Pick<GroupEstimate, "note" | "needed"> | undefined {
  const [count, effective] = [labelled.length, kishSize(labelled)];
  if (count < LEAST_LABELS) return { note: `too few labels (${LEAST_LABELS} are needed)`, needed: LEAST_LABELS };
  if (effective < LEAST_LABELS)
    return {
      note: "too few labels, given their uneven weights",
      needed: Math.ceil((count * LEAST_LABELS) / effective),
    };
  return uncovered > MOST_UNCOVERED ? { note: "some strata have no labels" } : undefined;
}

/** Totals over all rows, and for each combination of the values of each grouping's keys. */
export class Groups {
  readonly overall: GroupTotals;
  private readonly totals: Map<string, GroupTotals>[];

  constructor(
    private readonly groupings: string[][],
    private readonly classes: readonly string[],
  ) {
    this.overall = new GroupTotals(classes);
    this.totals = groupings.map(() => new Map());
  }

  /** Adds one row of a block. For each grouping, `values` has a list for each key. */
  add(values: string[][][], at: number, answer: ModelAnswer, row?: SampledRow): void {
    this.overall.add(answer, row);
    for (let each = 0; each < this.totals.length; each++) {
      const [groups, key] = [this.totals[each], combination(values[each], at)];
      let totals = groups.get(key);
      if (!totals) {
        if (groups.size >= MOST_GROUPS) {
          const by = this.groupings[each].join();
          throw new InputError(
            (option) =>
              `${option("by", by)} makes over ${MOST_GROUPS} groups, too many to estimate. Choose coarser ones.`,
            { code: "over_limit", option: "by" },
          );
        }
        totals = new GroupTotals(
          this.classes,
          values[each].map((list) => list[at]),
        );
        groups.set(key, totals);
      }
      totals.add(answer, row);
    }
  }

  estimate(
    weighing: Weighing,
    nameOf: (key: string, id: string) => string,
  ): { overall: GroupEstimate; groupings: Grouping[] } {
    const groupings = this.groupings.map((by, each) => ({
      by,
      groups: [...this.totals[each]]
        .sort(([a], [b]) => compareText(a, b))
        .map(([, totals]) => totals.estimate(weighing))
        .map((group) => ({ ...group, keys: group.keys.map((id, at) => nameOf(by[at], id)) })),
    }));
    return { overall: this.overall.estimate(weighing), groupings };
  }
}
