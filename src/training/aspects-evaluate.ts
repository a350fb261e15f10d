import { InputError } from "../base/errors.ts";
import { listed, plural } from "../base/wording.ts";
import { type ExtractionMetrics, measureExtraction, type TermScores } from "../evaluation/aspects.ts";
import { measure } from "../evaluation/metrics.ts";
import { worstErrors } from "../evaluation/worst-errors.ts";
import type { ReadOptions } from "../io/options.ts";
import type { AspectModel, AspectText } from "../models/aspects/contract.ts";
import { readAspectFile } from "../models/aspects/file.ts";
import { restoreAspectModel } from "../models/aspects/open.ts";
import type { Aspect } from "../models/contract.ts";
import type { RunOptions } from "../models/options.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { type AspectInput, readAspects } from "./aspects-input.ts";
import { inClassOrder } from "./labels/spelling.ts";
import { checkOutputs, type Evaluation, keepNotes, type ReportOptions, writeReport } from "./outputs.ts";

export interface EvaluateAspectsOptions extends ReadOptions, RunOptions, ReportOptions {
  /** An aspect model's file. Without one, the built-in model. */
  model?: string;
}

/** `metrics` are those of polarity, given the marked terms. */
export interface AspectEvaluation extends Evaluation {
  extraction: ExtractionMetrics;
}

/** A text with a model's answers: the terms it found, and its polarity for each marked term. */
export interface Answered extends AspectText {
  found: Aspect[];
  judged: string[];
}

/** SemEval's label for a term both praised and blamed. Like a missing label, it is neither learned nor measured. */
const NO_POLARITY = ["", "conflict"];
/** Flags of `train` and `evaluate` that have no meaning for aspects. */
const WHOLE_TEXT_OPTIONS = ["labelMap", "labelWith", "teacher", "from", "metric", "learningCurve", "keepNeutral"];

export function refuseWholeTextOptions(options: object): void {
  const [name] = Object.entries(options).find(([name, value]) => value && WHOLE_TEXT_OPTIONS.includes(name)) ?? [];
  const flag = name?.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  if (flag) throw new InputError(`--${flag} does not apply to aspect data. Leave it out.`);
}

/** The polarities that the texts use. Given a model's `classes`, they must be among those. */
export function polaritiesIn(texts: readonly AspectText[], classes?: readonly string[]): string[] {
  const labels = new Set(texts.flatMap(({ aspects }) => aspects.map(({ label }) => label)));
  const polarities = inClassOrder([...labels].filter((label) => !NO_POLARITY.includes(label)));
  if (polarities.length === 0)
    throw new InputError('No aspect to measure or learn from has a polarity. Give each a label, such as "positive".');
  const unknown = polarities.filter((label) => classes && !classes.includes(label));
  if (classes && unknown.length)
    throw new InputError(
      `The model's polarities are ${listed(classes)}. Rename the data's ${listed(unknown)} to match.`,
    );
  return polarities;
}

export async function answer(model: AspectModel, texts: readonly AspectText[]): Promise<Answered[]> {
  const found = await model.find(texts.map(({ text }) => text));
  const judged = await model.judge(texts);
  return texts.map((marked, row) => ({ ...marked, found: found[row], judged: judged[row] }));
}

function inWords({ f1, interval, precision, recall, marked }: TermScores): string {
  const [middle, low, high, ...rest] = [f1, interval.low, interval.high, precision, recall].map((share) =>
    (100 * share).toFixed(1),
  );
  return `F1 ${middle} (${low} to ${high}), precision ${rest[0]}, recall ${rest[1]}, on ${plural(marked, "term")}`;
}

export function measureAnswers(answers: Answered[], classes: string[], seed: number, note: (message: string) => void) {
  const terms = answers.flatMap(({ text, aspects, judged }) =>
    aspects.map(({ term, start, end, label }, at) => ({
      shown: `${text.slice(0, start)}[${term}]${text.slice(end)}`,
      truth: classes.indexOf(label),
      guess: classes.indexOf(judged[at]),
    })),
  );
  const kept = terms.filter(({ truth }) => truth >= 0);
  if (kept.length < terms.length)
    note(`Left out of polarity: ${plural(terms.length - kept.length, "term")} labelled "conflict" or not at all.`);
  const truth = { classes, multiLabel: false, labels: Int32Array.from(kept, (term) => term.truth) };
  const guesses = { labels: Int32Array.from(kept, ({ guess }) => guess) };
  const [marked, found] = [answers.map(({ aspects }) => aspects), answers.map((text) => text.found)];
  const extraction = measureExtraction(marked, found, classes, seed);
  return {
    facts: {
      "Finding terms": inWords(extraction.terms),
      "Finding terms with their polarity": inWords(extraction.termsWithPolarity),
      "Figures below": "the polarity of each marked term",
    },
    extraction,
    metrics: measure(truth, guesses, seed),
    worstErrors: worstErrors(
      truth,
      guesses,
      kept.map(({ shown }) => shown),
    ),
  };
}

/**
 * Measures how well an aspect model finds marked terms, and how well it judges their polarity.
 *
 * @example
 * const { extraction, metrics } = await evaluateAspects("aspects.jsonl");
 * console.log(extraction.terms.f1, metrics.accuracy);
 */
export async function evaluateAspects(
  input: AspectInput,
  options: EvaluateAspectsOptions = {},
): Promise<AspectEvaluation> {
  refuseWholeTextOptions(options);
  await checkOutputs([options.report], [input, options.model]);
  const { notes, note } = keepNotes(options);
  const content = readAspectFile(options.model);
  const { name, texts } = await readAspects(input, options);
  polaritiesIn(texts, content.classes);
  const answers = await answer(await restoreAspectModel(content, options), texts);
  const { facts, ...figures } = measureAnswers(answers, content.classes, options.seed ?? DEFAULT_SEED, note);
  const model = options.model ?? "the built-in aspect model";
  const result = { title: `Evaluation of ${model}`, facts: { Data: name, Model: model, ...facts }, notes, ...figures };
  await writeReport(result, options);
  return result;
}
