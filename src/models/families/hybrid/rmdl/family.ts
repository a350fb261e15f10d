// A random ensemble of deep networks with transfer learning, whose vote a swarm tunes. See docs/papers/ecpa-rmdl.md.
import { Random } from "../../../../math/random.ts";
import type { Family, Inputs } from "../../family.ts";
import { chooseMapper, type Mapper, type MapperState, openMapper } from "./mapper.ts";
import { drawEnsemble, type Ensemble, type MappedRows, openEnsemble, trainEnsemble } from "./reducer.ts";
import { type ReplayRows, sampleOf, withReplay } from "./replay.ts";
import { type RmdlSettings, settingsSchema } from "./settings.ts";
import { equalVote, FEWEST_ROWS_TO_TUNE, tuneVote, type VoteWeights, vote } from "./vote.ts";

export interface RmdlState {
  mapper: MapperState;
  ensemble: Ensemble;
  /** Under their name in model files. */
  ballot: VoteWeights;
  rowsSeen: number;
  replay?: ReplayRows;
}

export async function mapRows(
  mapper: Mapper,
  inputs: Pick<Inputs, "texts" | "matrix">,
  keep: boolean,
): Promise<MappedRows> {
  return { ...(await mapper.map(inputs.texts, keep)), matrix: inputs.matrix() };
}

export const family: Family<RmdlSettings, RmdlState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: true,
  incremental: true,
  multiLabel: false,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const { previous, validation, seed } = options;
    const mapperState = previous?.mapper ?? (await chooseMapper(settings, options));
    const mapper = await openMapper(mapperState, options);
    const earlierRows = previous?.rowsSeen ?? 0;
    const rehearsed = withReplay(examples, new Random(seed + earlierRows), previous?.replay);
    const training = {
      rows: await mapRows(mapper, { texts: rehearsed.texts, matrix: () => rehearsed.matrix }, true),
      targets: { ...examples.targets, labels: rehearsed.labels, weights: rehearsed.weights, values: undefined },
    };
    const held = validation && { rows: await mapRows(mapper, validation.inputs, true), targets: validation.targets };
    const start = previous?.ensemble ?? drawEnsemble(training, mapper.vectors, settings, seed);
    const ensemble = await trainEnsemble(start, training, held, options);

    let voteWeights = previous?.ballot ?? equalVote(ensemble.members.length, ensemble.classCount, settings.tuning);
    if (held && held.targets.labels.length >= FEWEST_ROWS_TO_TUNE) {
      const { run, release } = await openEnsemble(ensemble, options);
      ({ voteWeights } = tuneVote(await run(held.rows).finally(release), held.targets, settings, seed));
    }
    const rowsSeen = earlierRows + examples.inputs.texts.length;
    const replay = settings.replay > 0 ? sampleOf(rehearsed, settings.replay) : undefined;
    return { state: { mapper: mapperState, ensemble, ballot: voteWeights, rowsSeen, replay } };
  },

  async open(state, options) {
    const mapper = await openMapper(state.mapper, options);
    const { run } = await openEnsemble(state.ensemble, options);
    return { predict: async (inputs) => vote(await run(await mapRows(mapper, inputs, false)), state.ballot) };
  },
};
