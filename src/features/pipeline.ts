// A recipe's features together: each fitted, selected and scaled, then set side by side.
import { joinColumns, keepColumns, type SparseMatrix } from "../math/sparse.ts";
import {
  type Documents,
  type FeatureFit,
  type FeatureFitOptions,
  type FeatureOptions,
  type FeatureTargets,
  loadFeatureType,
} from "./feature.ts";
import { type ColumnMoments, columnMoments, scaleRowsToUnit, standardize } from "./scaling.ts";
import { selectColumns } from "./selection.ts";
import { type FeatureSpec, settingsOf, sourceOf } from "./spec.ts";

/** Plain data, as the model file stores it. */
export interface FittedFeature {
  type: string;
  state: unknown;
  /** The position of the feature it is computed from. */
  source?: number;
  selected?: Int32Array;
  moments?: ColumnMoments;
  unitRows: boolean;
  /** 0 for a feature that only feeds others. */
  weight: number;
}

export interface FeaturePipeline {
  native: boolean;
  transform(documents: Documents): Promise<SparseMatrix>;
  /** Absent when any feature is native. */
  transformSync?(documents: Documents): SparseMatrix;
}

/** Returns the fit that an earlier call made under this key, or else makes it. */
export type FeatureMemory = (key: string, make: () => Promise<FeatureFit<unknown>>) => Promise<FeatureFit<unknown>>;

// No step writes to the matrix it is given, which other recipes may share.
function selected(matrix: SparseMatrix, columns?: Int32Array): SparseMatrix {
  return columns ? keepColumns(matrix, columns) : matrix;
}

function scaled(matrix: SparseMatrix, { moments, unitRows }: FittedFeature): SparseMatrix {
  if (!unitRows) return moments ? standardize(matrix, moments) : matrix;
  const copy = { ...matrix, values: matrix.values.slice() };
  scaleRowsToUnit(copy);
  return copy;
}

function joined(features: readonly FittedFeature[], matrices: readonly SparseMatrix[]): SparseMatrix {
  const weights = features.map(({ weight }) => weight);
  return joinColumns(
    matrices.filter((_, at) => weights[at] !== 0),
    weights.filter((weight) => weight !== 0),
  );
}

const withSource = (documents: Documents, source: SparseMatrix) => ({
  texts: documents.texts,
  tokens: () => documents.tokens(),
  source: () => source,
});

/** Fits validated features on training rows, and gives those rows' matrix. */
export async function fitFeatures(
  specs: readonly FeatureSpec[],
  documents: Documents,
  targets: FeatureTargets,
  options: FeatureFitOptions,
  remember: FeatureMemory = (_key, make) => make(),
): Promise<{ features: FittedFeature[]; matrix: SparseMatrix }> {
  const features: FittedFeature[] = [];
  const matrices: SparseMatrix[] = [];
  const lineages: unknown[] = [];
  for (const [position, spec] of specs.entries()) {
    options.onProgress?.({ stage: `Fitting the ${spec.type} feature`, done: position, total: specs.length });
    const type = await loadFeatureType(spec.type);
    const source = type.derived ? sourceOf(specs, position) : -1;
    const lineage = [spec.type, settingsOf(spec), lineages[source]];
    const fit = await remember(JSON.stringify([lineage, options.seed, options.precision]), () =>
      type.fit(withSource(documents, matrices[source]), targets, settingsOf(spec), options),
    );
    const feature: FittedFeature = {
      type: spec.type,
      state: fit.state,
      selected: spec.select && selectColumns(fit.matrix, targets, spec.select),
      unitRows: spec.scale === "unit-rows",
      weight: spec.weight ?? 1,
    };
    const matrix = selected(fit.matrix, feature.selected);
    if (spec.scale === "standard") feature.moments = columnMoments(matrix);
    if (type.derived) feature.source = source;
    if (type.derived && !specs[source].keep) features[source].weight = 0;
    features.push(feature);
    matrices.push(scaled(matrix, feature));
    lineages.push([lineage, spec.select, spec.scale]);
  }
  return { features, matrix: joined(features, matrices) };
}

export async function openFeatures(
  features: readonly FittedFeature[],
  options: FeatureOptions,
): Promise<FeaturePipeline> {
  const types = await Promise.all(features.map(({ type }) => loadFeatureType(type)));
  const transforms = await Promise.all(types.map((type, at) => type.open(features[at].state, options)));
  const native = types.some((type) => type.native);
  const compute = (documents: Documents, earlier: SparseMatrix[]) =>
    transforms[earlier.length](withSource(documents, earlier[features[earlier.length].source ?? -1]));
  const finish = (matrix: SparseMatrix, feature: FittedFeature) => scaled(selected(matrix, feature.selected), feature);

  const transformSync = (documents: Documents) => {
    const matrices: SparseMatrix[] = [];
    for (const feature of features) matrices.push(finish(compute(documents, matrices) as SparseMatrix, feature));
    return joined(features, matrices);
  };
  const transform = async (documents: Documents) => {
    const matrices: SparseMatrix[] = [];
    for (const feature of features) matrices.push(finish(await compute(documents, matrices), feature));
    return joined(features, matrices);
  };
  return { native, transform, transformSync: native ? undefined : transformSync };
}
