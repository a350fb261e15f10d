// Which of the rows that are scored now a sample stands for (its sampling frame), and how many each of its rows does.
import { InputError } from "../base/errors.ts";
import { sum } from "../math/sum.ts";
import type { ScoredBlock } from "../scored/file.ts";
import { recoverDesign } from "./first-release.ts";
import { openKeys } from "./keys.ts";
import type { LabelFile, SampledRow } from "./label-file.ts";
import type { Link } from "./link.ts";
import { NO_STRATUM, readStratum, type StratumSize } from "./sample-record.ts";

/** A frame may hold this share of rows that the sample could not have drawn. */
const NEGLIGIBLE = 0.01;
const STANDARD_ERRORS = 2.5;

export interface Frame {
  /** A block's scored rows that the sample stands for. */
  rowsIn(block: ScoredBlock): number[];
  /** False when some of those could not have been drawn, and nothing tells which. */
  isKnown: boolean;
  /** The scored rows that could not have been drawn. */
  outside: number;
  /** For each sampled row, the rows that it stands for, counting those of deleted rows too. */
  weights: Map<SampledRow, number>;
  /** Rows that were drawn and are no longer in the labels file, as far as is known. */
  deleted: number;
  /** The share of the frame in strata that have no row left. */
  unsampled: number;
}

interface Design {
  strata: Map<string, StratumSize>;
  scored: number;
}

function recordedDesign({ rows, record, name }: LabelFile): Design | undefined {
  if (!record.scored) return undefined;
  const strata = new Map<string, StratumSize>();
  for (const { stratum, line } of rows.filter((row) => row.stratum !== NO_STRATUM)) {
    const size = readStratum(stratum);
    if (!size) throw new InputError(`${name}, line ${line}: tm_stratum is not as "tonemill sample" wrote it.`);
    strata.set(stratum, size);
  }
  return { strata, scored: record.scored };
}

/** The rows that are left of a stratum stand for all of it. */
function weigh(rows: SampledRow[], { strata }: Design): Map<SampledRow, number> {
  const drawn = rows.filter(({ stratum }) => strata.has(stratum));
  const totals = new Map<string, number>();
  for (const { stratum, weight } of drawn) totals.set(stratum, (totals.get(stratum) ?? 0) + weight);
  return new Map(
    drawn.map((row) => [row, (row.weight * (strata.get(row.stratum)?.size ?? 0)) / (totals.get(row.stratum) ?? 1)]),
  );
}

/** The first release scored English only, so a later model may score more. */
async function englishRows({ file }: Link, rows: SampledRow[], rowsIn: Frame["rowsIn"]) {
  const languagesOf = await openKeys(file, ["tm_language"]);
  const english = (block: ScoredBlock) => {
    const [languages] = languagesOf(block);
    return rowsIn(block).filter((row) => languages[row] === "en" || !languages[row]);
  };
  const [wanted, held] = [new Set(rows.map(({ number }) => number)), new Set<number>()];
  let size = 0;
  for await (const block of file.blocks()) {
    for (const row of english(block)) {
      size++;
      if (wanted.has(block.firstNumber + row)) held.add(block.firstNumber + row);
    }
  }
  return { rowsIn: english, size, holds: (row: SampledRow) => held.has(row.number) };
}

export async function findFrame(labels: LabelFile, link: Link): Promise<Frame> {
  const recovered = recordedDesign(labels) ?? (await recoverDesign(labels, link));
  const isDoubtful = recovered instanceof InputError;
  const design = isDoubtful ? asItStands(labels) : recovered;
  const weights = weigh(labels.rows, design);
  const sizes = [...design.strata.values()];
  const unsampled = Math.max(0, 1 - sum(sizes.map(({ size }) => size)) / design.scored);
  const deleted = Math.max(0, sum(sizes.map(({ drawn }) => drawn)) - weights.size);

  /** The sample itself shows how much of its frame lies within some rows, and so how many of those are new. */
  const judge = (size: number, holds: (row: SampledRow) => boolean) => {
    const lost = [...weights].filter(([row]) => !holds(row)).map(([, weight]) => weight);
    const excess = size - (design.scored - sum(lost));
    const doubt = STANDARD_ERRORS * Math.sqrt(sum(lost.map((weight) => weight ** 2)));
    const newRows = excess > doubt ? Math.round(excess) : 0;
    return { isKnown: newRows <= NEGLIGIBLE * size, outside: link.scored - size + newRows };
  };
  const lastRow = labels.record.rows ?? Infinity;
  const rowsIn = ({ scored, firstNumber, rows }: ScoredBlock) =>
    firstNumber + rows.length <= lastRow ? scored : scored.filter((row) => firstNumber + row <= lastRow);
  const whole = { rowsIn, ...judge(link.scoredOfOld, (row) => link.given.has(row)), weights, deleted, unsampled };
  if (whole.isKnown && !isDoubtful) return whole;
  const english = await englishRows(link, labels.rows, rowsIn);
  const narrower = { ...whole, rowsIn: english.rowsIn, ...judge(english.size, english.holds) };
  // Posts in other languages may explain what looked like deleted rows.
  if (narrower.isKnown && english.size < link.scoredOfOld) return narrower;
  if (isDoubtful) throw recovered;
  return whole;
}

function asItStands({ rows }: LabelFile): Design {
  const strata = new Map<string, StratumSize>();
  for (const { stratum, weight } of rows) {
    const { drawn, size } = strata.get(stratum) ?? { drawn: 0, size: 0 };
    strata.set(stratum, { drawn: drawn + 1, size: size + weight });
  }
  return { strata, scored: sum(rows.map(({ weight }) => weight)) };
}
