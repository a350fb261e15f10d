// A sample of the first release records each stratum's weight, which is its size over the rows drawn, but neither of
// those. They are whole numbers, though, they follow `allocate`, and the sizes add up to the rows that were scored.
import { InputError } from "../base/errors.ts";
import { sum } from "../math/sum.ts";
import { allocate } from "./design.ts";
import type { LabelFile, SampledRow } from "./label-file.ts";
import { isSameFile, type Link } from "./link.ts";
import type { Design } from "./sample-record.ts";

/** A shortfall of this share of the rows cannot move a share by more than a point. */
const NEGLIGIBLE = 0.01;
const MOST_STEPS = 200_000;
/** With more strata, some weight would divide any shortfall by chance. */
const FEW_STRATA = 5;

interface Stratum {
  name: string;
  rows: SampledRow[];
  weight: number;
  /** How far a spreadsheet's rounding may have moved the weight. */
  slack: number;
}

function strataOf(rows: SampledRow[]): Stratum[] {
  const byName = new Map<string, Stratum>();
  for (const row of rows) {
    const { stratum: name, weight } = row;
    const decimals = String(weight).split(".")[1]?.length ?? 0;
    const slack = decimals < 6 ? 1e-9 : Math.max(10 ** -decimals, weight * 1e-14);
    if (!byName.has(name)) byName.set(name, { name, rows: [], weight, slack });
    byName.get(name)?.rows.push(row);
  }
  return [...byName.values()];
}

const fits = ({ weight, slack }: Stratum, drawn: number) =>
  Math.abs(weight * drawn - Math.round(weight * drawn)) <= drawn * slack;
const sizesOf = (strata: Stratum[], counts: number[]) =>
  strata.map(({ weight }, at) => Math.round(weight * counts[at]));

/** Whether `sample` could have drawn these numbers of rows. Its ties depend on an order that is lost. */
function couldBeDrawn(strata: Stratum[], counts: number[]): boolean {
  if (!strata.every((stratum, at) => fits(stratum, counts[at]) && counts[at] >= Math.min(2, stratum.weight)))
    return false;
  const takesWith = (equal: boolean) => allocate(sizesOf(strata, counts), sum(counts), equal);
  return [false, true].some((equal) => takesWith(equal).every((take, at) => Math.abs(take - counts[at]) <= 1));
}

/** The one set of counts that gives `total` rows, give or take `leeway`. Gives nothing if there is none, or more. */
function solve(strata: Stratum[], total: number, leeway: number): number[] | undefined {
  const found: number[][] = [];
  let steps = 0;
  const extend = (counts: number[], spare: number) => {
    const stratum = strata[counts.length];
    if (!stratum && Math.abs(spare) <= leeway && couldBeDrawn(strata, counts)) found.push(counts);
    for (
      let extra = 0;
      stratum && extra * stratum.weight <= spare + leeway && found.length < 2 && steps++ < MOST_STEPS;
      extra++
    ) {
      const drawn = stratum.rows.length + extra;
      if (fits(stratum, drawn)) extend([...counts, drawn], spare - extra * stratum.weight);
    }
  };
  extend([], total - sum(strata.map(({ weight, rows }) => weight * rows.length)));
  return steps < MOST_STEPS && found.length === 1 ? found[0] : undefined;
}

/** The counts if the strata are the model's classes, as they often are. */
async function countsByClass(strata: Stratum[], { file, given }: Link): Promise<number[] | undefined> {
  const classes = strata.map(({ rows }) => [...new Set(rows.map((row) => given.get(row)?.[0] ?? -1))]);
  if (file.multiLabel || classes.some(({ length }) => length > 1) || new Set(classes.flat()).size < strata.length)
    return undefined;
  const sizes = file.classes.map(() => 0);
  for await (const block of file.blocks()) for (const row of block.scored) sizes[block.labels()[row][0]]++;
  const counts = strata.map(({ weight }, at) => Math.round(sizes[classes[at][0]] / weight));
  const isExact = (size: number, at: number) => counts[at] >= strata[at].rows.length && size === sizes[classes[at][0]];
  return sizesOf(strata, counts).every(isExact) ? counts : undefined;
}

/** `countEnglish` gives the scored rows that are in English, which were all that the first built-in model scored. */
export async function recoverDesign(
  labels: LabelFile,
  link: Link,
  countEnglish: () => Promise<number>,
): Promise<Design> {
  const strata = strataOf(labels.rows);
  const designOf = (counts: number[], scored?: number): Design => {
    const sizes = sizesOf(strata, counts);
    return {
      strata: new Map(strata.map(({ name }, at) => [name, { drawn: counts[at], size: sizes[at] }])),
      scored: scored ?? sum(sizes),
    };
  };
  const present = strata.map(({ rows }) => rows.length);
  const asItStands = designOf(present);
  if (asItStands.scored === link.scored) return asItStands;

  // Either rows were deleted, or other rows are scored now.
  const isSame = await isSameFile(link.file, labels);
  const byClass = isSame && (await countsByClass(strata, link));
  if (byClass) return designOf(byClass, link.scored);
  const totals = isSame ? [link.scored] : [link.scored, await countEnglish()];
  const names = new Set(strata.map(({ name }) => name));
  if (strata.every((_, at) => names.has(`s${at + 1}`))) {
    const isWhole = couldBeDrawn(strata, present);
    const isNear = totals.some((total) => Math.abs(total - asItStands.scored) <= NEGLIGIBLE * total);
    const lacksWholeRows = (total: number) =>
      strata.some(({ weight, slack }, at) => {
        const rows = (total - asItStands.scored) / weight;
        const isWholeRows = rows > 0 && Math.abs(rows - Math.round(rows)) <= rows * slack;
        return isWholeRows && couldBeDrawn(strata, present.with(at, present[at] + Math.round(rows)));
      });
    if (!isSame && isWhole && (isNear || strata.length > FEW_STRATA || !totals.some(lacksWholeRows))) return asItStands;
    for (const leeway of isSame ? [0] : [0, NEGLIGIBLE]) {
      for (const total of totals.toReversed()) {
        const counts = solve(strata, total, 0.5 + leeway * total);
        if (counts) return designOf(counts);
      }
    }
    // The rows of a plain sample all weigh the same, however many there were.
    if (isNear || (strata.length === 1 && !isSame)) return asItStands;
  }
  throw new InputError(
    `Rows seem to have been deleted from ${labels.name}, and it does not record from which strata. Put them back with blank labels: "tonemill sample" draws the same rows again from the same scored file, options and seed.`,
  );
}
