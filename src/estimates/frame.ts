// Which of the rows that are scored now a sample stands for (its sampling frame), and how many each of its rows does.
import { InputError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { sum } from "../math/sum.ts";
import { COLUMNS } from "../scored/columns.ts";
import type { ScoredBlock } from "../scored/file.ts";
import { recoverDesign } from "./first-release.ts";
import { openKeys } from "./keys.ts";
import type { LabelFile, SampledRow } from "./label-file.ts";
import type { Link } from "./link.ts";
import { PLAIN_GAP } from "./randomness.ts";
import { type Design, NO_STRATUM, readStratum, type StratumSize } from "./sample-record.ts";

/** A frame may hold this share of rows that the sample could not have drawn. They move a share by under a point. */
const NEGLIGIBLE = 0.02;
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

/** Some of the scored rows, which may be the frame. */
interface Subset extends Pick<Frame, "rowsIn"> {
  size: number;
  holds(row: SampledRow): boolean;
}

function upTo(lastRow: number, rowsIn: Frame["rowsIn"] = ({ scored }) => scored): Frame["rowsIn"] {
  return (block) => rowsIn(block).filter((row) => block.firstNumber + row <= lastRow);
}

async function inEnglish({ file }: Link): Promise<Frame["rowsIn"]> {
  const languagesOf = await openKeys(file, [COLUMNS.language]);
  return (block) => {
    const [languages] = languagesOf(block);
    return block.scored.filter((row) => languages[row] === "en" || !languages[row]);
  };
}

async function subsetOf({ file }: Link, { rows }: LabelFile, rowsIn: Frame["rowsIn"]): Promise<Subset> {
  const unseen = new Set(rows.map(({ number }) => number));
  let size = 0;
  for await (const block of file.blocks()) {
    for (const row of rowsIn(block)) {
      size++;
      unseen.delete(block.firstNumber + row);
    }
  }
  return { rowsIn, size, holds: ({ number }) => !unseen.has(number) };
}

export async function findFrame(labels: LabelFile, link: Link): Promise<Frame> {
  const lastRow = labels.record.rows ?? Infinity;
  const english = once(async () => subsetOf(link, labels, upTo(lastRow, await inEnglish(link))));
  const design = recordedDesign(labels) ?? (await recoverDesign(labels, link, async () => (await english()).size));
  const weights = weigh(labels.rows, design);
  const sizes = [...design.strata.values()];
  const unsampled = Math.max(0, 1 - sum(sizes.map(({ size }) => size)) / design.scored);
  const deleted = Math.max(0, sum(sizes.map(({ drawn }) => drawn)) - weights.size);

  /** The sample itself shows how much of its frame lies in a subset, and so how many of that subset's rows are new. */
  const frameOf = ({ rowsIn, size, holds }: Subset): Frame => {
    const lost = [...weights].filter(([row]) => !holds(row)).map(([, weight]) => weight);
    const excess = size - (design.scored - sum(lost));
    const doubt = STANDARD_ERRORS * Math.sqrt(sum(lost.map((weight) => weight ** 2)));
    const newRows = excess > doubt ? Math.round(excess) : 0;
    return {
      rowsIn,
      isKnown: newRows <= NEGLIGIBLE * size,
      outside: link.scored - size + newRows,
      weights,
      deleted,
      unsampled,
    };
  };
  const whole = frameOf({ rowsIn: upTo(lastRow), size: link.scoredOfOld, holds: (row) => link.given.has(row) });
  if (whole.isKnown) return whole;
  // A later model may score more languages. And a sample of the first release does not say where the file ended.
  const narrower = frameOf(await english());
  if (narrower.isKnown) return narrower;
  const lastDrawn = labels.rows.reduce((last, { number }) => Math.max(last, number), 0);
  if (labels.record.rows || link.rows - lastDrawn < PLAIN_GAP.atEnd * (design.scored / weights.size)) return whole;
  const earlier = frameOf(await subsetOf(link, labels, upTo(lastDrawn, narrower.rowsIn)));
  return earlier.isKnown ? earlier : whole;
}
