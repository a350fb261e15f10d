// LCF-ATEPC: a pretrained encoder, trained on to tag terms and to judge each by its local context.
import * as z from "zod";
import { DEFAULT_ENCODER, openPretrained } from "../../../encoders/pretrained.ts";
import { transformer } from "../../../encoders/transformer.ts";
import { distinctTokens } from "../../../encoders/tuning.ts";
import { type Rows, sequenceRows } from "../../../tensor/batches.ts";
import type { Tensor } from "../../../tensor/graph.ts";
import { classHits, softmaxLoss } from "../../../tensor/losses.ts";
import { add, div, mul, sum } from "../../../tensor/ops/arithmetic.ts";
import { reshape } from "../../../tensor/ops/shape.ts";
import type { Objective } from "../../../tensor/step.ts";
import { train, warmUpAndDecay } from "../../../tensor/train.ts";
import { loopOptions } from "../../families/neural/checkpoint.ts";
import type { AspectExample, AspectFamily } from "../contract.ts";
import { TAG_COUNT, tagsOf, termsAmong } from "../spans.ts";
import type { LcfState } from "./model.ts";
import { polarityLogits, tagLogits } from "./network.ts";
import { type Focus, feedTerms, readPassages } from "./passages.ts";

const settings = z.strictObject({
  /** `hf:owner/name` or a folder. */
  encoder: z.string().default(DEFAULT_ENCODER),
  /** How many layers to train, from the top. `all` trains the embeddings too, and 0 leaves the encoder frozen. */
  layers: z.union([z.literal("all"), z.int().min(0)]).default("all"),
  focus: z.enum(["mask", "weight"]).default("weight"),
  radius: z.int().min(0).default(5),
  epochs: z.int().positive().default(4),
  batchSize: z.int().positive().default(24),
  learningRate: z.number().positive().default(2e-4),
  dropout: z.number().min(0).lt(1).default(0.1),
});

const WARM_UP = 0.08;
/** Most tokens are plainly outside any term, so the mean of their losses would be drowned by polarity's. */
const TAG_LOSS_WEIGHT = 3;

function labelledRows(
  examples: readonly AspectExample[],
  { passages, windows }: ReturnType<typeof readPassages>,
  classes: string[],
  focus: Focus,
): Rows {
  const sequences = sequenceRows(windows);
  const termsOf = passages.map(({ row, words }) => termsAmong(words, examples[row].aspects, classes));
  return {
    ...sequences,
    feed(chosen) {
      const feeds = sequences.feed(chosen);
      const [count, length] = feeds.ids.shape;
      const tags = new Float32Array(count * length * TAG_COUNT);
      chosen.forEach((passage, at) => {
        const { row, words } = passages[passage];
        if (examples[row].partial) return;
        for (const [word, tag] of tagsOf(termsOf[passage], words.length).entries())
          tags[(at * length + words[word].piece) * TAG_COUNT + tag] = 1;
      });
      const terms = Array.from(chosen, (passage) => termsOf[passage].filter(({ label }) => label >= 0));
      const batch = Array.from(chosen, (passage) => passages[passage]);
      const termFeeds = feedTerms(batch, terms, length, focus);
      const shape = [termFeeds.places.shape[0], classes.length];
      const polarities = new Float32Array(shape[0] * shape[1]);
      for (const [at, { label }] of terms.flat().entries()) polarities[at * classes.length + label] = 1;
      return {
        ...feeds,
        ...termFeeds,
        tagTargets: { data: tags, shape: [count, length, TAG_COUNT] },
        polarityTargets: { data: polarities, shape },
      };
    },
  };
}

/** The mean over the rows that have a target, or 0 when none has. */
function meanWhereLabelled(values: Tensor, targets: Tensor): Tensor {
  const labelled = reshape(sum(targets, -1), ["rows"]);
  return div(sum(mul(reshape(values, ["rows"]), labelled), 0), add(sum(labelled, 0), 1e-6));
}

export const family: AspectFamily<z.output<typeof settings>, LcfState> = {
  settings,

  async fit(examples, chosen, options) {
    const { layers, focus, radius, epochs, batchSize, learningRate, dropout } = chosen;
    const { classes } = options;
    const encoder = await openPretrained(chosen.encoder, options);
    const texts = examples.map(({ text }) => text);
    const read = readPassages(texts, encoder);
    const words = layers === "all" ? distinctTokens(encoder, read.windows.ids) : undefined;
    const tuning = { layers: layers === "all" ? encoder.config.layers : layers, words, dropout };

    const objective: Objective = (graph) => {
      const states = transformer(graph, encoder, { tuning });
      const tags = tagLogits(states, dropout);
      const polarities = polarityLogits(states, classes.length, dropout);
      const tagTargets = graph.input("tagTargets", tags.shape);
      const polarityTargets = graph.input("polarityTargets", polarities.shape);
      const tagLoss = meanWhereLabelled(softmaxLoss(tags, tagTargets), tagTargets);
      const polarityLoss = meanWhereLabelled(softmaxLoss(polarities, polarityTargets), polarityTargets);
      return {
        loss: add(mul(tagLoss, TAG_LOSS_WEIGHT), polarityLoss),
        accuracy: meanWhereLabelled(classHits(polarities, polarityTargets), polarityTargets),
      };
    };
    const { weights, history } = await train(
      objective,
      { training: labelledRows(examples, read, classes, chosen) },
      {
        ...loopOptions({ inputs: { texts }, targets: examples }, chosen, options),
        epochs,
        batchSize,
        schedule: warmUpAndDecay(WARM_UP),
        optimizer: { name: "adamw", learningRate, clipNorm: 1 },
      },
    );
    return { state: { encoder: await encoder.reference(), focus, radius, weights, words }, history };
  },
};
