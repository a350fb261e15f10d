// Growing a sample. Within each new stratum, the old rows and the new ones are each a sound sample, whatever design
// drew the old. So the stratum's weight is shared between them, by how precise each is.
import { constants, copyFile } from "node:fs/promises";
import { InputError } from "../base/errors.ts";
import { plural } from "../base/wording.ts";
import { sum } from "../math/sum.ts";
import type { TableInput } from "../scored/file.ts";
import { kishSize } from "./corrected-share.ts";
import { type Frame, findFrame } from "./frame.ts";
import { type LabelFile, readingFor, readLabelFile } from "./label-file.ts";
import { linkSample } from "./link.ts";
import type { SampleOptions } from "./options.ts";
import { refuseUnlessRandom } from "./randomness.ts";
import { type FoundRow, findSampledRows } from "./sampled-rows.ts";

/** A grown sample stands only for the rows that are scored as it grows. */
const MOST_FILTERED = 0.02;

export interface Earlier {
  labels: LabelFile;
  frame: Frame;
  /** Its rows that are in the frame, by number. */
  found: Map<number, FoundRow>;
}

export async function openEarlier(scored: TableInput, options: SampleOptions) {
  const labels = await readLabelFile(options.output);
  const link = await linkSample(scored, labels, await readingFor(scored, labels, options));
  try {
    if (link.filtered > MOST_FILTERED * labels.rows.length) {
      throw new InputError(
        `A filter leaves ${plural(link.filtered, "row")} of ${labels.name} out of ${link.file.name}. If the sample grew now, their labels would never count again. Score the posts without that filter first.`,
        { option: "add" },
      );
    }
    const frame = await findFrame(labels, link);
    if (!frame.isKnown) {
      throw new InputError(
        `${link.file.name} has ${plural(frame.outside, "more scored row")} than when ${labels.name} was drawn, and nothing tells which they are, so the sample cannot grow. Its labels still give shares for the other rows. To add to it, score with the earlier filters; or draw a new sample.`,
        { option: "add" },
      );
    }
    if (frame.unsampled > 0) {
      throw new InputError(`Whole strata have been deleted from ${labels.name}. Put their rows back before it grows.`);
    }
    const { found, population } = await findSampledRows(link, frame);
    const present = found.map((row) => ({ ...row, isKept: true }));
    refuseUnlessRandom(labels.name, present, link.file.classes, population);
    const earlier: Earlier = { labels, frame, found: new Map(found.map((each) => [each.row.number, each])) };
    return { file: link.file, earlier };
  } catch (error) {
    link.file.close();
    throw error;
  }
}

/** The weights in a stratum of `size` rows, for its `old` rows and for each of the `added`. Even weights stay even. */
export function shareWeights(size: number, old: { weight: number }[], added: number): { old: number[]; added: number } {
  // The added rows are drawn from the rest, so the old ones must stand at least for themselves.
  const rest = size - old.length;
  const addedShare = added && Math.min(1, (added * size) / ((kishSize(old) + added) * rest));
  const total = sum(old.map(({ weight }) => weight));
  return {
    old: old.map(({ weight }) => ((1 - addedShare) * weight * size) / total + addedShare),
    added: old.length > 0 ? (addedShare * rest) / added : size / added,
  };
}

/** A workbook is written anew, without its formatting or its other sheets, so the coders' own is kept beside it. */
export async function keepWorkbook({ table, rows }: LabelFile): Promise<string | undefined> {
  if (table.format !== "xlsx") return undefined;
  for (let copy = 1; ; copy++) {
    const path = table.path.replace(/(\.\w+)?$/, `.${rows.length}-rows${copy > 1 ? `-${copy}` : ""}$1`);
    try {
      return await copyFile(table.path, path, constants.COPYFILE_EXCL).then(() => path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}
