// A sample of the first release records each stratum's weight, which is its size over the rows drawn, but neither of
// those. They are whole numbers, though, and the sizes add up to the scored rows.
import { InputError } from "../base/errors.ts";
import { sum } from "../math/sum.ts";
import { COLUMNS } from "../scored/columns.ts";
import type { LabelFile, SampledRow } from "./label-file.ts";
import { isSameFile, type Link } from "./link.ts";
import type { StratumSize } from "./sample-record.ts";

/** A shortfall of this share of the rows cannot move a share by more than a point. */
const NEGLIGIBLE = 0.01;
const MOST_STEPS = 200_000;

interface Known {
  name: string;
  rows: SampledRow[];
  weight: number;
  /** How far a spreadsheet's rounding may have moved the weight. */
  slack: number;
}

const fits = ({ weight, slack }: Known, drawn: number) =>
  Math.abs(weight * drawn - Math.round(weight * drawn)) <= drawn * slack;

/** The numbers of rows drawn that would give `total` rows in all. Gives nothing if there are too many ways to try. */
function solutions(strata: Known[], total: number): number[][] | undefined {
  const found: number[][] = [];
  let steps = 0;
  const extend = (counts: number[], spare: number) => {
    const stratum = strata[counts.length];
    if (!stratum) return void (Math.abs(spare) < 0.5 && found.push(counts));
    for (let extra = 0; extra * stratum.weight < spare + 0.5 && steps++ < MOST_STEPS; extra++) {
      const drawn = stratum.rows.length + extra;
      if (fits(stratum, drawn)) extend([...counts, drawn], spare - extra * stratum.weight);
    }
  };
  extend([], total - sum(strata.map(({ weight, rows }) => weight * rows.length)));
  return steps < MOST_STEPS ? found : undefined;
}

/** The counts if the strata are the model's classes, as they often are. */
async function countsByClass(strata: Known[], { file, given }: Link): Promise<number[] | undefined> {
  const classes = strata.map(({ rows }) => [...new Set(rows.map((row) => String(given.get(row))))]);
  if (classes.some(({ length }) => length > 1) || !file.has(COLUMNS.label)) return undefined;
  const sizes = file.classes.map(() => 0);
  for await (const block of file.blocks()) for (const row of block.scored) sizes[block.labels()[row][0]]++;
  const counts = strata.map(({ weight }, at) => Math.round(sizes[Number(classes[at][0])] / weight));
  const isExact = ({ weight, rows }: Known, at: number) =>
    counts[at] >= rows.length && Math.round(counts[at] * weight) === sizes[Number(classes[at][0])];
  return new Set(classes.flat()).size === strata.length && strata.every(isExact) ? counts : undefined;
}

/** Each stratum's size, and the scored rows that the sample was drawn from. */
export async function recoverDesign(labels: LabelFile, link: Link) {
  const byName = new Map<string, Known>();
  for (const row of labels.rows) {
    const { stratum: name, weight } = row;
    const decimals = String(weight).split(".")[1]?.length ?? 0;
    const slack = decimals < 6 ? 1e-9 : Math.max(10 ** -decimals, weight * 1e-14);
    const stratum = byName.get(name) ?? { name, rows: [], weight, slack };
    byName.set(name, stratum).get(name)?.rows.push(row);
  }
  const strata = [...byName.values()];
  const designOf = (counts: number[], scored?: number) => {
    const sizes = strata.map(({ name, weight }, at): [string, StratumSize] => [
      name,
      { drawn: counts[at], size: Math.round(weight * counts[at]) },
    ]);
    return { strata: new Map(sizes), scored: scored ?? sum(sizes.map(([, { size }]) => size)) };
  };
  const present = strata.map(({ rows }) => rows.length);
  const shortfall = link.scored - designOf(present).scored;
  const isWhole = strata.every((stratum, at) => fits(stratum, present[at]));
  if (shortfall === 0 || (isWhole && shortfall < 0)) return designOf(present);

  // Either rows were deleted, or more are scored now.
  const isSame = await isSameFile(link.file, labels);
  if (!isSame && isWhole && !(strata.length <= 5 && strata.some((each) => isWholeRows(shortfall, each)))) {
    return designOf(present);
  }
  const byClass = isSame ? await countsByClass(strata, link) : undefined;
  if (byClass) return designOf(byClass, link.scored);
  const ways = solutions(strata, link.scored);
  // Weights that differ widely come from taking equally many of each stratum.
  const weights = strata.map(({ weight }) => weight);
  const isEven = (counts: number[]) => Math.max(...counts) - Math.min(...counts) <= 1;
  const likely = ways?.length === 1 || Math.max(...weights) < 1.2 * Math.min(...weights) ? ways : ways?.filter(isEven);
  const hasEveryStratum = strata.every((_, at) => byName.has(`s${at + 1}`));
  if (likely?.length === 1 && hasEveryStratum) return designOf(likely[0]);
  if (hasEveryStratum && Math.abs(shortfall) <= NEGLIGIBLE * link.scored) return designOf(present);
  // A plain sample needs no count: its rows all weigh the same.
  if (hasEveryStratum && strata.length === 1 && !isSame) return designOf([leastFitting(strata[0])]);
  return new InputError(
    `Rows seem to have been deleted from ${labels.name}, and it does not record from which strata. Put them back with blank labels: release 0.1 draws the same rows again from the same scored file, options and seed.`,
  );
}

const isWholeRows = (rows: number, { weight, slack }: Known) =>
  Math.abs(rows - weight * Math.round(rows / weight)) <= (slack * rows) / weight + 1e-6;

function leastFitting(stratum: Known): number {
  let drawn = stratum.rows.length;
  while (!fits(stratum, drawn) && drawn < MOST_STEPS) drawn++;
  return drawn < MOST_STEPS ? drawn : stratum.rows.length;
}
