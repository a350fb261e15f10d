import { InputError } from "../base/errors.ts";
import { detached } from "../base/remembering.ts";
import type { ReadOptions } from "../io/options.ts";
import { writeTable } from "../io/output/write.ts";
import { inputName } from "../io/table.ts";
import { Random } from "../math/random.ts";
import { sum } from "../math/sum.ts";
import { allocate, drawPositions } from "./design.ts";
import { Fingerprint } from "./fingerprint.ts";
import { refuseToReplaceLabels, SAMPLE_COLUMNS } from "./label-file.ts";
import { combination, ScoredFile } from "./scored-file.ts";
import { Combinations } from "./strata.ts";

export interface SampleOptions extends ReadOptions {
  /** How many rows to draw. A file with fewer scored rows gives them all. */
  size: number;
  /** The file to write; its extension picks the format. */
  output: string;
  /** Columns or periods, such as `tm_label` or `week`, within which to draw separately. */
  stratify?: string[];
  /** Take as many rows from each stratum, rather than in proportion to its size. */
  equal?: boolean;
  /** Only this many of each column's commonest values get strata of their own. The other rows share one. */
  top?: number;
  seed?: number;
}

export interface SampleResult {
  output: string;
  size: number;
  /** The scored rows that it was drawn from. */
  scored: number;
  strata: number;
  classes: string[];
  multiLabel: boolean;
  fingerprint: string;
}

/**
 * Draws a random sample of a scored file for people to label. It shows none of the model's answers, and is in random
 * order, so that its first rows are a sample too.
 *
 * @example
 * await sample("out/scored.csv", { size: 300, output: "to-label.csv" });
 */
export async function sample(scored: string, options: SampleOptions): Promise<SampleResult> {
  const { size, output, stratify = [], equal, top, seed = 1 } = options;
  if (!Number.isInteger(size) || size < 2)
    throw new InputError(`A sample needs 2 rows or more, and ${size} was asked.`);
  if ((equal || top) && stratify.length === 0)
    throw new InputError(`--${equal ? "equal" : "top"} needs --stratify, to say which groups it is about.`);
  await refuseToReplaceLabels(output, scored);
  const file = await ScoredFile.open(scored, options);

  const combinations = new Combinations();
  const print = new Fingerprint();
  for await (const block of file.blocks(stratify)) {
    print.add(block);
    // A damaged file is better refused before anyone labels it.
    if (block.firstNumber === 1) block.scored.forEach(block.predictor());
    for (const row of block.scored) combinations.add(block.keys, row);
  }
  const fingerprint = print.finish();
  const design = combinations.strata(stratify.map((key) => (file.periodOf(key) ? undefined : top)));
  const sizes = design.map(({ rows }) => rows);
  if (sizes.length === 0) throw new InputError(`${inputName(scored)} has no scored rows to draw from.`);

  const random = new Random(seed);
  const takes = allocate(sizes, size, equal);
  // A stratum's real name could give the model's answer away.
  const names = random.permutation(sizes.length);
  const strata = new Map(
    design.flatMap(({ rows, keys }, at) => {
      const positions = drawPositions(rows, takes[at], random);
      const stratum = { name: `s${names[at] + 1}`, weight: rows / takes[at], positions, seen: 0 };
      return keys.map((key) => [key, stratum] as const);
    }),
  );
  const rows: unknown[][] = [];
  for await (const { scored, keys, firstNumber, texts } of file.blocks(stratify)) {
    for (const row of scored) {
      const stratum = strata.get(combination(keys, row));
      if (!stratum?.positions.has(stratum.seen++)) continue;
      rows.push([firstNumber + row, stratum.name, stratum.weight, fingerprint, detached(texts()[row]), ""]);
    }
  }
  await writeTable(output, [...SAMPLE_COLUMNS, "text", "label"], random.shuffle(rows), { inputs: [scored] });
  const { classes, multiLabel } = file;
  return {
    output,
    size: rows.length,
    scored: sum(sizes),
    strata: sizes.length,
    classes,
    multiLabel,
    fingerprint,
  };
}
