// Sets a model's predictions beside the labels, whose classes may be fewer or others than the model's.
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import { listed, plural } from "../base/wording.ts";
import type { Guesses, Truth } from "../evaluation/outcomes.ts";
import { argmax } from "../math/probability.ts";
import { EMPTY, type ModelInfo, type Predictions, UNSUPPORTED_LANGUAGE } from "../models/contract.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { labelKey } from "./labels/spelling.ts";
import { asGuesses } from "./predict.ts";
import type { Judged, JudgeOptions } from "./task.ts";

const levelOf = (name: string) => polarityOf(labelKey(name));

/** Negative against positive alone, where the classes are the three polarities and no row is labelled neutral. */
function withoutUnusedNeutral(truth: Truth): Truth {
  const { classes, multiLabel, labels } = truth;
  const [negative, neutral, positive] = [-1, 0, 1].map((level) => classes.map(levelOf).indexOf(level));
  const isPolar = !multiLabel && classes.length === 3 && neutral >= 0;
  if (!isPolar || labels.includes(neutral) || !labels.includes(negative) || !labels.includes(positive)) return truth;
  const sides = labels.map((label) => Number(label === positive));
  return { ...truth, classes: [classes[negative], classes[positive]], labels: sides };
}

/** The model's class for each of `classes`, or -1. */
function placesOf(classes: readonly string[], { classes: own }: ModelInfo): number[] {
  return classes.map((name) =>
    own.includes(name) ? own.indexOf(name) : own.map(levelOf).indexOf(levelOf(name) ?? Number.NaN),
  );
}

/** Whether the model knows at least two of these classes. */
export const canAnswer = (classes: readonly string[], info: ModelInfo) =>
  placesOf(classes, info).filter((place) => place >= 0).length > 1;

/** An answer outside `classes` goes to the one of them that it leans to. If it leans nowhere, it counts as wrong. */
function guessesAmong(classes: string[], { labels, values }: Predictions, info: ModelInfo): Guesses {
  const places = placesOf(classes, info);
  if (info.output === "score") {
    const levels = classes.map(levelOf);
    const side = (row: number) => (values[row] === 0 ? EMPTY : levels.indexOf(Math.sign(values[row])));
    return {
      labels: labels.map((label, row) =>
        label < 0 ? label : places.includes(label) ? places.indexOf(label) : side(row),
      ),
    };
  }
  const probabilities = new Float32Array(labels.length * classes.length);
  const among = labels.map((label, row) => {
    if (label < 0) return label;
    const own = places.map((place) => (place < 0 ? 0 : values[row * info.classes.length + place]));
    const total = own.reduce((sum, value) => sum + value);
    for (const [at, value] of own.entries()) probabilities[row * classes.length + at] = value / total || 0;
    return argmax(own);
  });
  return { labels: among, probabilities };
}

function asGiven({ multiLabel }: Truth, predictions: Predictions, { output }: ModelInfo): Guesses {
  const guesses = output === "score" ? { labels: predictions.labels } : asGuesses(predictions);
  if (multiLabel) guesses.labelSets ??= Array.from(guesses.labels, (label) => [label]);
  return guesses;
}

export function judgeLabels(tested: Dataset, info: ModelInfo, predictions: Predictions, options: JudgeOptions): Judged {
  const { keepNeutral, note } = options;
  const truth = keepNeutral ? tested.truth : withoutUnusedNeutral(tested.truth);
  const { classes } = truth;
  const sameClasses = `${classes}` === `${info.classes}`;
  if (!sameClasses && (truth.multiLabel || !canAnswer(classes, info))) {
    throw new InputError(
      (option) =>
        `${info.name} answers one of ${listed(info.classes)}, and the labels are ${listed(classes)}. Rename them with ${option("labelMap")}.`,
      { option: "labelMap" },
    );
  }
  const guesses = sameClasses ? asGiven(truth, predictions, info) : guessesAmong(classes, predictions, info);

  const rowsGiven = (code: number, { labels }: Guesses = predictions) =>
    labels.filter((label) => label === code).length;
  const wrong = {
    "with no text": rowsGiven(EMPTY),
    [`in a language that ${info.name} does not read`]: rowsGiven(UNSUPPORTED_LANGUAGE),
    [`where ${info.name} leans neither way`]: rowsGiven(EMPTY, guesses) - rowsGiven(EMPTY),
  };
  for (const [why, rows] of Object.entries(wrong))
    if (rows > 0) note?.(`Counted as wrong: ${plural(rows, "row")} ${why}.`);
  const neutral = info.classes.map(levelOf).indexOf(0);
  const facts: Judged["facts"] = {};
  if (neutral >= 0 && !placesOf(classes, info).includes(neutral)) {
    facts.Classes = `no row is labelled neutral, so the model's ${plural(rowsGiven(neutral), "neutral answer")} took the side they lean to`;
  }
  return { truth, guesses, texts: tested.texts, facts };
}
