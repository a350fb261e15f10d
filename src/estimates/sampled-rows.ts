// One pass over a sample's frame, which finds its rows there and measures the frame to compare them with.
import type { ScoredBlock } from "../scored/file.ts";
import type { Moments } from "./corrected-share.ts";
import type { Frame } from "./frame.ts";
import type { SampledRow } from "./label-file.ts";
import type { Link } from "./link.ts";
import { type Candidate, type Population, traitsOf, zScore } from "./randomness.ts";

/** Wrongly suspecting the model only costs width. */
const SUSPECT_Z = 3;

export interface FoundRow extends Omit<Candidate, "isKept"> {
  row: SampledRow;
}

/** Is told of each block's rows that are in the frame, and then of each of those rows. */
export type Visitor = (block: ScoredBlock) => (at: number, predictions: number[], row?: SampledRow) => void;

function addTo(moments: Moments, value: number): void {
  moments.n++;
  moments.sum += value;
  moments.squares += value * value;
}

export async function findSampledRows(link: Link, frame: Frame, visitor?: Visitor) {
  const { file } = link;
  const wanted = new Map([...frame.weights.keys()].map((row) => [row.number, row]));
  const noMoments = () => ({ n: 0, sum: 0, squares: 0 });
  const isCut = frame.isKnown && (frame.deleted > 0 || frame.unsampled > 0);
  const moments = isCut ? [...traitsOf(0), ...file.classes].map(noMoments) : undefined;
  const certainty = noMoments();
  const found: FoundRow[] = [];
  for await (const block of file.blocks()) {
    const visit = visitor?.(block);
    for (const at of frame.rowsIn(block)) {
      const [number, predictions] = [block.firstNumber + at, block.predictions(at)];
      const row = wanted.get(number);
      visit?.(at, predictions, row);
      addTo(certainty, Math.max(...predictions));
      if (!row && !moments) continue;
      const traits = [...traitsOf(number / link.rows, moments ? block.texts()[at] : row?.text), ...predictions];
      moments?.forEach((each, trait) => {
        addTo(each, traits[trait]);
      });
      if (row)
        found.push({ row, traits, rank: certainty.n, weight: frame.weights.get(row) ?? 0, stratum: row.stratum });
    }
  }
  const population: Population = { moments, unsampled: frame.unsampled };
  /** A model is surer of the posts that it learned from than of the rest. */
  const seemsLearned = (rows: Candidate[]) =>
    rows.length > 0 &&
    zScore(rows, ({ traits }) => Math.max(...traits.slice(-file.classes.length)), certainty) > SUSPECT_Z;
  return { found, population, seemsLearned };
}
