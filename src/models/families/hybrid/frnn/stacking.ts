// Stacking: the fuzzy network reads what two base models say. At each step, those are the lexicon features of the text
// so far, and the kernel machine's scores.

import { InputError } from "../../../../base/errors.ts";
import { LEXICON_MEASURES, feature as lexicon } from "../../../../features/emotion-lexicon.feature.ts";
import { selectColumns } from "../../../../features/selection.ts";
import { fromDense, joinColumns, joinRows, keepColumns, type SparseMatrix, takeRows } from "../../../../math/sparse.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";
import type { RunOptions } from "../../../options.ts";
import { fitMachine } from "../../classical/kelm/family.ts";
import { type Machine, openMachine } from "../../classical/kelm/machine.ts";
import { takeTargets } from "../../dataset.ts";
import type { Examples, FitOptions, Inputs } from "../../family.ts";
import { calibrationFolds, rowWeights } from "../../fitting/calibration.ts";
import type { FrnnSettings } from "./settings.ts";

/** Plain data. */
export interface BaseModels {
  lexicon: Parameters<typeof lexicon.open>[0];
  machine: Machine;
  /** The columns of the features that the fuzzy network reads as they are. */
  selected?: Int32Array;
}

/** `steps` rows for each text, one after another. The columns are as `inputNames` lists them. */
export interface MetaFeatures {
  readings: SparseMatrix;
  labels: Int32Array;
  weights: Float32Array;
}

export function inputNames(classes: readonly string[], { selected }: Pick<BaseModels, "selected">): string[] {
  const measures = classes.flatMap((name) => LEXICON_MEASURES.map((measure) => `${measure}(${name})`));
  return [
    ...measures,
    ...Array.from(selected ?? [], (column) => `feature(${column})`),
    ...classes.map((name) => `KELM(${name})`),
  ];
}

/** The first tokens of each row given. `shareOf` says how much to take of the one at each position. */
function starts({ vocabulary, offsets, ids }: TokenRows, rows: Int32Array, shareOf: (at: number) => number): TokenRows {
  const ends = new Int32Array(rows.length + 1);
  for (const [at, row] of rows.entries()) {
    ends[at + 1] = ends[at] + Math.ceil((offsets[row + 1] - offsets[row]) * shareOf(at));
  }
  const kept = new Int32Array(ends[rows.length]);
  for (const [at, row] of rows.entries()) {
    kept.set(ids.subarray(offsets[row], offsets[row] + ends[at + 1] - ends[at]), ends[at]);
  }
  return { vocabulary, offsets: ends, ids: kept };
}

function someInputs(inputs: Inputs, rows: Int32Array): Inputs {
  return {
    texts: Array.from(rows, (row) => inputs.texts[row]),
    tokens: () => starts(inputs.tokens(), rows, () => 1),
    matrix: () => takeRows(inputs.matrix(), rows),
  };
}

export async function fitBaseModels(
  examples: Examples,
  settings: FrnnSettings,
  options: FitOptions,
): Promise<BaseModels> {
  const { inputs, targets } = examples;
  const { state } = await lexicon.fit({ ...inputs, source: inputs.matrix }, targets, {}, options);
  const top = settings.selectedFeatures;
  const selected = top ? selectColumns(inputs.matrix(), targets, { method: "all", top }) : undefined;
  return { lexicon: state, machine: await fitMachine(examples, settings.kelm, options), selected };
}

export async function openBaseModels(baseModels: BaseModels, steps: number, options: RunOptions) {
  const describe = await lexicon.open(baseModels.lexicon, options);
  const { run, release } = await openMachine(baseModels.machine, options);
  async function read({ texts, tokens, matrix }: Inputs): Promise<SparseMatrix> {
    const textOf = new Int32Array(texts.length * steps).map((_, at) => Math.floor(at / steps));
    const soFar = starts(tokens(), textOf, (at) => ((at % steps) + 1) / steps);
    const scores = fromDense(await run(matrix()), baseModels.lexicon.classCount);
    const whole = baseModels.selected ? joinColumns([keepColumns(matrix(), baseModels.selected), scores]) : scores;
    return joinColumns([await describe({ texts, tokens: () => soFar, source: matrix }), takeRows(whole, textOf)]);
  }
  return { read, release };
}

/** For training, and so the same on any number of threads. */
export async function metaFeaturesOf(
  baseModels: BaseModels,
  { inputs, targets }: Examples,
  steps: number,
): Promise<MetaFeatures> {
  const { read, release } = await openBaseModels(baseModels, steps, { threads: 1 });
  return { readings: await read(inputs).finally(release), labels: targets.labels, weights: rowWeights(targets) };
}

/** Training rows, each as described by base models that never saw its label. */
export async function outOfFoldMetaFeatures(
  examples: Examples,
  { selected }: BaseModels,
  settings: FrnnSettings,
  options: FitOptions,
) {
  const some = (rows: Int32Array) => ({
    inputs: someInputs(examples.inputs, rows),
    targets: takeTargets(examples.targets, rows),
  });
  const parts: MetaFeatures[] = [];
  for (const { weights, heldOut } of calibrationFolds(examples, options.seed, false)) {
    if (heldOut.length === 0) continue;
    const taught = Int32Array.from(weights.keys()).filter((row) => weights[row] > 0);
    const baseModels = {
      ...(await fitBaseModels(some(taught), { ...settings, selectedFeatures: 0 }, options)),
      selected,
    };
    parts.push(await metaFeaturesOf(baseModels, some(heldOut), settings.steps));
  }
  if (parts.length > 0) return joinMetaFeatures(parts);
  throw new InputError("The fuzzy network learns from held-out rows, and there are too few texts. Label more rows.");
}

export function joinMetaFeatures(parts: readonly MetaFeatures[]): MetaFeatures {
  return {
    readings: joinRows(parts.map(({ readings }) => readings)),
    labels: Int32Array.from(parts.flatMap(({ labels }) => [...labels])),
    weights: Float32Array.from(parts.flatMap(({ weights }) => [...weights])),
  };
}
