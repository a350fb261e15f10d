// A lexicon learned from the labels (Bandhakavi and others, 2017), and its five kinds of feature for each class.
import * as z from "zod";
import { argmax } from "../math/probability.ts";
import { fromDense } from "../math/sparse.ts";
import type { TokenRows } from "../text/token-rows.ts";
import type { FeatureTargets, FeatureType } from "./feature.ts";
import { renumbered } from "./ngrams.ts";

const FOLDS = 5;
const MIXING_WEIGHTS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const EM_ROUNDS = 20;
const THRESHOLDS = [0.25, 0.5, 0.75];
/** The columns of each class. */
export const LEXICON_MEASURES = ["TEC", "TEI", "MEI", ...THRESHOLDS.flatMap((least) => [`GEC${least}`, `GEI${least}`])];
const PER_CLASS = LEXICON_MEASURES.length;

/** The share of a class's words that come from its own model. By default, chosen by held-out likelihood. */
const settings = z.strictObject({ mixing: z.number().gt(0).lt(1).optional() });

interface State {
  words: string[];
  classCount: number;
  /** One row per word, one value per class. */
  lexicon: Float32Array;
}

/** For each class, how often each word occurs. */
type Counts = Float64Array[];

/** By the words of the text, so that copies of a text share a fold. */
function assignFolds({ offsets, ids }: TokenRows): Uint8Array {
  return new Uint8Array(offsets.length - 1).map((_, row) => {
    let hash = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) hash = Math.imul(hash ^ (ids[at] + 1), 0x9e3779b1);
    return (hash >>> 8) % FOLDS;
  });
}

function countWords(tokens: TokenRows, { classes, labels }: FeatureTargets, wanted: (row: number) => boolean): Counts {
  const counts = classes.map(() => new Float64Array(tokens.vocabulary.length));
  labels.forEach((label, row) => {
    if (!wanted(row)) return;
    for (let at = tokens.offsets[row]; at < tokens.offsets[row + 1]; at++) counts[label][tokens.ids[at]]++;
  });
  return counts;
}

function normalize(values: Float64Array): Float64Array {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  if (total > 0) for (let at = 0; at < values.length; at++) values[at] /= total;
  return values;
}

/** Explains each class's words as a mix of a model of its own and the background of all classes, by EM. */
function fitMixture(counts: Counts, mixing: number) {
  const background = normalize(counts.reduce((sum, own) => sum.map((count, word) => count + own[word])).slice());
  const models = counts.map((own) => {
    const model = normalize(own.slice());
    for (let round = 0; round < EM_ROUNDS; round++) {
      for (let word = 0; word < model.length; word++) {
        const fromClass = mixing * model[word];
        if (fromClass > 0) model[word] = (own[word] * fromClass) / (fromClass + (1 - mixing) * background[word]);
      }
      normalize(model);
    }
    return model;
  });
  return { models, background };
}

function chooseMixing(fitted: Counts, heldOut: Counts): number {
  const likelihoods = MIXING_WEIGHTS.map((mixing) => {
    const { models, background } = fitMixture(fitted, mixing);
    let sum = 0;
    heldOut.forEach((own, label) => {
      own.forEach((count, word) => {
        if (count === 0 || background[word] === 0) return;
        sum += count * Math.log(mixing * models[label][word] + (1 - mixing) * background[word]);
      });
    });
    return sum;
  });
  return MIXING_WEIGHTS[argmax(likelihoods)];
}

function learnLexicon(counts: Counts, mixing: number): Float32Array {
  const { models, background } = fitMixture(counts, mixing);
  const lexicon = new Float32Array(background.length * models.length);
  background.forEach((common, word) => {
    if (common === 0) return;
    const total = models.reduce((sum, model) => sum + model[word], common);
    for (let label = 0; label < models.length; label++) {
      lexicon[word * models.length + label] = models[label][word] / total;
    }
  });
  return lexicon;
}

/** `lexiconFor` gives the lexicon to read each row with. Words numbered -1 are unknown. */
function describe(
  offsets: Int32Array,
  words: Int32Array,
  classCount: number,
  lexiconFor: (row: number) => Float32Array,
) {
  const width = classCount * PER_CLASS;
  const table = new Float32Array((offsets.length - 1) * width);
  for (let row = 0; row + 1 < offsets.length; row++) {
    const lexicon = lexiconFor(row);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (words[at] < 0) continue;
      const top = argmax(lexicon, words[at] * classCount, classCount);
      for (let label = 0; label < classCount; label++) {
        const intensity = lexicon[words[at] * classCount + label];
        const counted = label === top && intensity > 0 ? 1 : 0;
        const start = row * width + label * PER_CLASS;
        table[start] += counted;
        table[start + 1] += intensity;
        table[start + 2] = Math.max(table[start + 2], intensity);
        for (let level = 0; level < THRESHOLDS.length && intensity >= THRESHOLDS[level]; level++) {
          table[start + 3 + 2 * level] += counted;
          table[start + 4 + 2 * level] += intensity;
        }
      }
    }
  }
  return fromDense(table, width);
}

export const feature: FeatureType<z.infer<typeof settings>, State> = {
  settings,
  derived: false,
  native: false,

  async fit(inputs, targets, settings) {
    const tokens = inputs.tokens();
    const classCount = targets.classes.length;
    const foldOf = assignFolds(tokens);
    const outside = (fold: number) => countWords(tokens, targets, (row) => foldOf[row] !== fold);
    const inside = (fold: number) => countWords(tokens, targets, (row) => foldOf[row] === fold);
    const mixing = settings.mixing ?? chooseMixing(outside(0), inside(0));
    // A lexicon that had seen a row's label would describe it far better than it can describe a new text.
    const unseen = Array.from({ length: FOLDS }, (_, fold) => learnLexicon(outside(fold), mixing));
    const everyRow = countWords(tokens, targets, () => true);
    return {
      state: { words: tokens.vocabulary, classCount, lexicon: learnLexicon(everyRow, mixing) },
      matrix: describe(tokens.offsets, tokens.ids, classCount, (row) => unseen[foldOf[row]]),
    };
  },

  async open({ words, classCount, lexicon }) {
    const wordIds = new Map(words.map((word, id) => [word, id]));
    return (inputs) =>
      describe(inputs.tokens().offsets, renumbered(inputs.tokens(), wordIds), classCount, () => lexicon);
  },
};
