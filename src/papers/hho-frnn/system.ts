// The system and its ablations, which share one fit of the features, the lexicon and the kernel machine.
import { correlation, Matrix } from "ml-matrix";
import type { Metrics } from "../../evaluation/metrics.ts";
import { measure } from "../../evaluation/metrics.ts";
import { guessesFrom } from "../../evaluation/outcomes.ts";
import { keepColumns, takeRows, toDense } from "../../math/sparse.ts";
import type { Fold } from "../../models/families/dataset.ts";
import { fitStack, openFuzzy } from "../../models/families/hybrid/frnn/family.ts";
import { fitFuzzy } from "../../models/families/hybrid/frnn/fit.ts";
import { type FuzzyNetwork, readingRows } from "../../models/families/hybrid/frnn/network.ts";
import { rulesOf, ruleText } from "../../models/families/hybrid/frnn/rules.ts";
import { type FrnnSettings, settingsSchema } from "../../models/families/hybrid/frnn/settings.ts";
import { inputNames, type MetaFeatures, metaFeaturesOf } from "../../models/families/hybrid/frnn/stacking.ts";
import type { RecipeFitOptions } from "../../recipes/fit.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import type { Improvement } from "../../search/run.ts";
import { familySettings, measureShares, positiveClass, stagesOf } from "../stages.ts";

export interface Variant {
  name: string;
  metrics: Metrics;
  improvements?: Improvement[];
}

export interface SystemResult {
  /** The whole system first. */
  variants: Variant[];
  kelm: Metrics;
  rules: string[];
  correlations: { names: string[]; values: number[][] };
  evaluations: number;
}

const VARIANTS: Record<string, Partial<FrnnSettings>> = {
  "Gradient, then Harris Hawks": {},
  "Gradient, then random search": { optimizer: "random" },
  "Gradient alone": { training: "gradient" },
  "Harris Hawks alone": { training: "swarm" },
  "Random search alone": { training: "swarm", optimizer: "random" },
};

function lastStep(metaFeatures: MetaFeatures, steps: number): MetaFeatures {
  const rows = metaFeatures.labels.map((_, row) => (row + 1) * steps - 1);
  return { ...metaFeatures, readings: takeRows(metaFeatures.readings, rows) };
}

/** Between the ungraded lexicon features, the kernel machine's scores and the label. */
function correlationsOf(
  { readings, labels }: MetaFeatures,
  names: string[],
  classes: string[],
): SystemResult["correlations"] {
  const [table, positive] = [toDense(readings), positiveClass(classes)];
  const columns = names
    .map((name, at) => ({ name, values: Array.from(labels, (_, row) => table[row * readings.columns + at]) }))
    .filter(({ name }) => !name.startsWith("GE"));
  columns.push({ name: `Label is ${classes[positive]}`, values: Array.from(labels, (label) => +(label === positive)) });
  return {
    names: columns.map(({ name }) => name),
    values: correlation(new Matrix(columns.map(({ values }) => values)).transpose())
      .to2DArray()
      .map((row) => row.map((value) => value || 0)),
  };
}

export async function measureSystem(recipe: Recipe, fold: Fold, given: RecipeFitOptions): Promise<SystemResult> {
  const settings = settingsSchema.parse(familySettings(recipe));
  const { training, test, options } = await stagesOf(recipe, fold, given);
  const { baseModels, data } = await fitStack(training, settings, options);
  const tested = await metaFeaturesOf(baseModels, test, settings.steps);
  const { classes } = data;
  const names = inputNames(classes, baseModels);
  const variants: Variant[] = [];

  async function add(
    name: string,
    changes: Partial<FrnnSettings>,
    view = (metaFeatures: MetaFeatures) => metaFeatures,
  ) {
    options.onProgress?.({ stage: name, done: variants.length });
    const seen = { classes, training: view(data.training), validation: data.validation && view(data.validation) };
    const { network, improvements } = await fitFuzzy(seen, { ...settings, ...changes }, options.seed);
    const { run, release } = await openFuzzy(network, options);
    const shares = await run(readingRows(view(tested).readings, network)).finally(release);
    variants.push({ name, metrics: measureShares(fold.test.truth, shares, options.seed), improvements });
    return network;
  }

  const networks: FuzzyNetwork[] = [];
  for (const [name, changes] of Object.entries(VARIANTS)) networks.push(await add(name, changes));
  const columns = [...names.keys()];
  const [lexiconColumns, kelmColumns] = [columns.slice(0, -classes.length), columns.slice(-classes.length)];
  await add("Gradient alone, no recurrence", { training: "gradient", steps: 1 }, (all) =>
    lastStep(all, settings.steps),
  );
  await add("Gradient alone, no KELM", { training: "gradient" }, (all) => ({
    ...all,
    readings: keepColumns(all.readings, lexiconColumns),
  }));

  const whole = lastStep(tested, settings.steps);
  const { labels } = guessesFrom(toDense(keepColumns(whole.readings, kelmColumns)), classes.length);
  return {
    variants,
    kelm: measure(fold.test.truth, { labels }, options.seed),
    rules: rulesOf({ network: networks[0], baseModels }, classes).map(ruleText),
    correlations: correlationsOf(whole, names, classes),
    evaluations: settings.evaluations,
  };
}
