// Trains an ensemble once and keeps what its members say, so that every way of voting can be tried on that.
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Fold } from "../../models/families/dataset.ts";
import type { Examples, Targets } from "../../models/families/family.ts";
import { mapRows } from "../../models/families/hybrid/rmdl/family.ts";
import type { Mapper } from "../../models/families/hybrid/rmdl/mapper.ts";
import { drawEnsemble, openEnsemble, trainEnsemble } from "../../models/families/hybrid/rmdl/reducer.ts";
import { type RmdlSettings, settingsSchema } from "../../models/families/hybrid/rmdl/settings.ts";
import { type Tuning, tuneVote, vote } from "../../models/families/hybrid/rmdl/vote.ts";
import { readSequence } from "../../models/families/neural/network/architectures.ts";
import type { NetworkState } from "../../models/families/neural/network/family.ts";
import type { SequenceSettings } from "../../models/families/neural/network/settings.ts";
import { openWords, type WordState } from "../../models/families/neural/network/words.ts";
import { fitRecipe, type RecipeFitOptions } from "../../recipes/fit.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import type { Improvement } from "../../search/run.ts";
import { openNetwork } from "../../tensor/classifier.ts";
import type { Graph } from "../../tensor/graph.ts";
import { dense } from "../../tensor/layers.ts";
import { type Matrix, matrixOf } from "../../tensor/matrices.ts";
import { concat } from "../../tensor/ops/shape.ts";
import { familySettings, measureShares, stagesOf } from "../stages.ts";

interface Answers {
  /** For each member, each row's logits and last hidden layer. */
  outputs: Matrix[];
  targets: Targets;
}

/** Plain data. */
export interface Members {
  kinds: string[];
  validation: Answers;
  test: Answers;
}

export interface Voted {
  metrics: Metrics;
  improvements: Improvement[];
}

export const settingsOf = (recipe: Recipe): RmdlSettings => settingsSchema.parse(familySettings(recipe));

export async function trainMembers(
  recipe: Recipe,
  mapper: Mapper,
  fold: Fold,
  given: RecipeFitOptions,
): Promise<Members> {
  const { options, ...stages } = await stagesOf(recipe, fold, given);
  const mapped = async ({ inputs, targets }: Examples) => ({ rows: await mapRows(mapper, inputs, true), targets });
  const [training, validation, test] = [
    await mapped(stages.training),
    await mapped(stages.validation),
    await mapped(stages.test),
  ];
  const start = drawEnsemble(training, mapper.vectors, settingsOf(recipe), options.seed);
  const ensemble = await trainEnsemble(start, training, validation, options);
  const { run, release } = await openEnsemble(ensemble, options);
  const members = {
    kinds: ensemble.members.map(({ shape }) => shape.kind),
    validation: { outputs: await run(validation.rows), targets: validation.targets },
    test: { outputs: await run(test.rows), targets: test.targets },
  };
  await release();
  return members;
}

/** A recipe of the `network` family that reads words, as an ensemble of one. */
export async function trainLoneMember(recipe: Recipe, fold: Fold, given: RecipeFitOptions): Promise<Members> {
  const { validation, test, options } = await stagesOf(recipe, fold, given);
  const state = (await fitRecipe(recipe, fold.train, given)).content.state as NetworkState;
  const settings = state.settings as SequenceSettings;
  const words = await openWords(state.input as WordState, settings, options);
  const network = (graph: Graph) => {
    const hidden = readSequence(words.embed(graph), settings);
    return concat([dense(hidden, "output", state.classCount), hidden]);
  };
  const { run, release } = await openNetwork(network, state.weights, options);
  const answers = async ({ inputs, targets }: Examples) => {
    const data = await run(await words.rows(inputs.tokens()));
    return { outputs: [matrixOf(data, data.length / inputs.texts.length)], targets };
  };
  const members = { kinds: [settings.architecture], validation: await answers(validation), test: await answers(test) };
  await release();
  return members;
}

export function membersOfKind({ kinds, validation, test }: Members, kind: string): Members {
  const only = (answers: Answers) => ({ ...answers, outputs: answers.outputs.filter((_, at) => kinds[at] === kind) });
  return { kinds: kinds.filter((each) => each === kind), validation: only(validation), test: only(test) };
}

/** Tunes the vote on the validation rows, and gives the test rows' shares. */
export function tunedShares({ validation, test }: Members, tuning: Tuning, seed: number) {
  const { voteWeights, history } = tuneVote(validation.outputs, validation.targets, tuning, seed);
  return { shares: vote(test.outputs, voteWeights), improvements: history };
}

export function voted(members: Members, tuning: Tuning, seed: number): Voted {
  const { shares, improvements } = tunedShares(members, tuning, seed);
  return { metrics: measureShares(members.test.targets, shares, seed), improvements };
}
