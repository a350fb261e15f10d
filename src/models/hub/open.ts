// Classifiers that others have trained, from Hugging Face or a folder.

import { InputError } from "../../base/errors.ts";
import type { EncoderConfig } from "../../encoders/config.ts";
import { openFrozen, rowsToPredict } from "../../encoders/frozen.ts";
import { openPretrained, type Pretrained } from "../../encoders/pretrained.ts";
import { meanOverWindows } from "../../encoders/subwords.ts";
import { sigmoid, softmaxRows } from "../../math/probability.ts";
import { runRows } from "../../tensor/classifier.ts";
import { codeOf, identifyLanguages, languageCodes, NO_LANGUAGE } from "../../text/language.ts";
import { repair } from "../../text/repair.ts";
import { type Model, type ModelInfo, UNSUPPORTED_LANGUAGE } from "../contract.ts";
import type { RunOptions } from "../options.ts";
import { isBlank, predictionsOf } from "../predictions.ts";
import { languagesOnCard } from "./card.ts";

/** The commits for which int8 was measured to cost under half a point. `npm run bench -- int8` repeats the measure. */
const SAFE_IN_INT8 = [
  // distilbert/distilbert-base-uncased-finetuned-sst-2-english
  "714eb0fa89d2f80546fda750413ed43d93601a13",
];

function requireClassifier(name: string, { savedAs, classes, problem }: EncoderConfig): void {
  if (savedAs && !savedAs.endsWith("ForSequenceClassification")) {
    throw new InputError(
      `${name} is a ${savedAs}, which does not classify texts. Choose a model for text classification, ` +
        'or train this one on your labels as the "encoder" of the finetune recipe.',
    );
  }
  if (problem === "regression" || classes.length < 2) {
    throw new InputError(`${name} gives a number, not classes. Choose a model with two or more labels.`);
  }
}

function defaultPrecision({ files, onnx }: Pretrained, device = "cpu") {
  const measured = SAFE_IN_INT8.some((commit) => files.exactName.endsWith(commit));
  return measured && !onnx && device === "cpu" ? "int8" : "fp32";
}

/** `name` is `hf:owner/name` or a folder. A text longer than the model's window gets the mean of its pieces. */
export async function openHubModel(name: string, options: RunOptions = {}): Promise<Model> {
  const accept = (config: EncoderConfig) => requireClassifier(name, config);
  const encoder = await openPretrained(name, { onProgress: options.onProgress, accept });
  const { classes, window, problem, architecture } = encoder.config;
  const precision = options.precision ?? defaultPrecision(encoder, options.device);
  const program = await openFrozen(encoder, "logits", { ...options, precision });
  const multiLabel = problem === "multi_label_classification";
  const named = await languagesOnCard(encoder.files);
  // A model that names a language that cannot be told, or "multilingual", scores any text.
  const reads = named.every((code) => languageCodes().includes(code)) ? named : [];
  const info: ModelInfo = {
    name,
    classes,
    output: multiLabel ? "multi-label" : "probabilities",
    languages: reads,
    card: {
      description: `A pretrained ${architecture} classifier, run in ${precision}.`,
      limits: ["Its probabilities are the model's own, and have not been calibrated."],
    },
  };

  async function predict(texts: readonly string[]) {
    const languages = identifyLanguages(texts);
    const isRead = (language: number) => language === NO_LANGUAGE || reads.includes(codeOf(language) ?? "");
    const foreign = Array.from(languages, (language) => reads.length > 0 && !isRead(language));
    const readable = texts.map((text, row) => (foreign[row] ? "" : repair(text)));
    const windows = encoder.subwords.windows(
      readable.filter((text) => !isBlank(text)),
      window,
    );
    const logits = await runRows(program, rowsToPredict(windows, precision, encoder), classes.length);
    const probabilities = multiLabel ? logits.map(sigmoid) : softmaxRows(logits, classes.length);
    const predictions = predictionsOf({ info }, readable, meanOverWindows(probabilities, classes.length, windows));
    return {
      ...predictions,
      languages,
      labels: predictions.labels.map((label, row) => (foreign[row] ? UNSUPPORTED_LANGUAGE : label)),
    };
  }
  return { info, native: true, predict };
}
