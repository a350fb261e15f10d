// Several classical models on the same features, whose probabilities are averaged. See docs/classical-models.md.
import * as z from "zod";
import { argmax } from "../../../../math/probability.ts";
import { Random } from "../../../../math/random.ts";
import { family as bayes } from "../../classical/bayes/family.ts";
import { family as boosted } from "../../classical/boosted/family.ts";
import { family as forest } from "../../classical/forest/family.ts";
import { family as linear } from "../../classical/linear/family.ts";
import { family as ngramLm } from "../../classical/ngram-lm/family.ts";
import type { Family, Inputs, Predictor } from "../../family.ts";
import { lightPredictor } from "../../fitting/predictor.ts";

const NAMES = ["bayes", "ngram-lm", "linear", "forest", "boosted"] as const;
const MEMBERS: Record<(typeof NAMES)[number], Family> = { bayes, "ngram-lm": ngramLm, linear, forest, boosted };

/** A member is written as a recipe's model is, with its say in the vote beside its settings. */
const memberSchema = z
  .looseObject({ family: z.enum(NAMES), weight: z.number().positive().default(1) })
  .transform(({ family, weight, ...settings }, context) => {
    const { data, error } = MEMBERS[family].settings.safeParse(settings);
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: "custom", path, message });
    return { family, weight, ...(data as object) };
  });

const settingsSchema = z.strictObject({
  members: z
    .array(memberSchema)
    .min(2)
    .prefault([{ family: "linear" }, { family: "bayes" }]),
  /** With `hard`, each member backs only its likeliest class, and the probabilities are shares of the vote. */
  voting: z.enum(["soft", "hard"]).default("soft"),
});

type EnsembleSettings = z.output<typeof settingsSchema>;

interface EnsembleState {
  classCount: number;
  voting: EnsembleSettings["voting"];
  members: { family: keyof typeof MEMBERS; share: number; state: unknown }[];
}

function vote({ classCount, voting, members }: EnsembleState, predictors: Required<Predictor>[], inputs: Inputs) {
  const votes = new Float32Array(inputs.texts.length * classCount);
  members.forEach(({ share }, member) => {
    const probabilities = predictors[member].predictSync(inputs);
    for (let first = 0; first < votes.length; first += classCount) {
      if (voting === "hard") votes[first + argmax(probabilities, first, classCount)] += share;
      else for (let at = first; at < first + classCount; at++) votes[at] += share * probabilities[at];
    }
  });
  return votes;
}

export const family: Family<EnsembleSettings, EnsembleState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: false,
  multiLabel: false,
  wantsValidation: false,

  async fit(examples, settings, { seed, threads, onProgress }) {
    const random = new Random(seed);
    const totalWeight = settings.members.reduce((sum, { weight }) => sum + weight, 0);
    const members: EnsembleState["members"] = [];
    for (const { family, weight, ...own } of settings.members) {
      const { state } = await MEMBERS[family].fit(examples, own, { seed: random.nextSeed(), threads, onProgress });
      members.push({ family, share: weight / totalWeight, state });
    }
    return { state: { classCount: examples.targets.classes.length, voting: settings.voting, members } };
  },

  async open(state, options) {
    const predictors = await Promise.all(
      state.members.map(({ family, state }) => MEMBERS[family].open(state, options)),
    );
    // Every family that can be a member is light, and so answers synchronously.
    return lightPredictor((inputs) => vote(state, predictors as Required<Predictor>[], inputs));
  },
};
