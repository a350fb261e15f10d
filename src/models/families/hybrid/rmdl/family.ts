// A random ensemble of deep networks with transfer learning, whose vote a swarm tunes. See docs/papers/ecpa-rmdl.md.
import { Random } from "../../../../math/random.ts";
import type { RunOptions } from "../../../options.ts";
import type { Family, Inputs } from "../../family.ts";
import { runningHere, type TaskRunner } from "../../fitting/tasks.ts";
import { chooseMapper, joinMapped, type Mapped, type MapperState, mapJob, openMapper } from "./mapper.ts";
import { drawEnsemble, type Ensemble, openEnsemble, trainEnsemble } from "./reducer.ts";
import { type ReplayRows, sampleOf, withReplay } from "./replay.ts";
import { type RmdlSettings, settingsSchema } from "./settings.ts";
import { equalVote, FEWEST_ROWS_TO_TUNE, tuneVote, type VoteWeights, vote } from "./vote.ts";

export interface RmdlState {
  mapper: MapperState;
  ensemble: Ensemble;
  /** Under their name in model files. */
  voteWeights: VoteWeights;
  rowsSeen: number;
  replay?: ReplayRows;
}

/** The most texts in one task of the map step. */
const MAP_TASK_TEXTS = 2048;

/** Maps several sets of texts in one round of tasks. */
async function mapAll(mapper: MapperState, sets: (readonly string[])[], runTasks: TaskRunner): Promise<Mapped[]> {
  const shares = sets.map((texts) =>
    Array.from({ length: Math.ceil(texts.length / MAP_TASK_TEXTS) }, (_, at) =>
      texts.slice(at * MAP_TASK_TEXTS, (at + 1) * MAP_TASK_TEXTS),
    ),
  );
  const parts = await runTasks(mapJob, mapper, shares.flat());
  return shares.map(({ length }) => joinMapped(parts.splice(0, length)));
}

/** `run` gives each member's logits and last hidden layer. `keep` caches the map step's slow results on disk. */
export async function openMembers(state: RmdlState, options: RunOptions) {
  const mapper = await openMapper(state.mapper, options);
  const { run, release } = await openEnsemble(state.ensemble, options);
  return {
    run: async (inputs: Inputs, keep = false) =>
      run({ ...(await mapper.map(inputs.texts, keep)), matrix: inputs.matrix() }),
    release,
  };
}

export const family: Family<RmdlSettings, RmdlState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: true,
  incremental: true,
  distributed: true,
  multiLabel: false,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const { previous, validation, seed } = options;
    const mapperState = previous?.mapper ?? (await chooseMapper(settings, options));
    const runTasks = options.cluster ?? runningHere(options);
    // Opening it here also fetches the pretrained networks that the executors will be sent.
    const mapper = await openMapper(mapperState, options);
    if (options.cluster) await mapper.map(["It is fine."], false);
    const earlierRows = previous?.rowsSeen ?? 0;
    const rehearsed = withReplay(examples, new Random(seed + earlierRows), previous?.replay);
    const sets = [rehearsed.texts, ...(validation ? [validation.inputs.texts] : [])];
    const [mapped, mappedHeld] = await mapAll(mapperState, sets, runTasks);
    const training = {
      rows: { ...mapped, matrix: rehearsed.matrix },
      targets: { ...examples.targets, labels: rehearsed.labels, weights: rehearsed.weights, values: undefined },
    };
    const held = validation && {
      rows: { ...mappedHeld, matrix: validation.inputs.matrix() },
      targets: validation.targets,
    };
    const start = previous?.ensemble ?? drawEnsemble(training, mapper.vectors, settings, seed);
    const ensemble = await trainEnsemble({ ensemble: start, training, validation: held }, seed, runTasks);

    let voteWeights = previous?.voteWeights ?? equalVote(ensemble.members.length, ensemble.classCount, settings.tuning);
    if (held && held.targets.labels.length >= FEWEST_ROWS_TO_TUNE) {
      const { run, release } = await openEnsemble(ensemble, options);
      ({ voteWeights } = tuneVote(await run(held.rows).finally(release), held.targets, settings, seed));
    }
    const rowsSeen = earlierRows + examples.inputs.texts.length;
    const replay = settings.replay > 0 ? sampleOf(rehearsed, settings.replay) : undefined;
    return { state: { mapper: mapperState, ensemble, voteWeights, rowsSeen, replay } };
  },

  async open(state, options) {
    const { run } = await openMembers(state, options);
    return { predict: async (inputs) => vote(await run(inputs), state.voteWeights) };
  },
};
