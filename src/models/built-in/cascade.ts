import { InputError } from "../../base/errors.ts";
import { argmax, softmaxRows } from "../../math/probability.ts";
import { codeOf, NO_LANGUAGE } from "../../text/language.ts";
import { EMPTY, type Model, type ModelInfo, type Predictions } from "../contract.ts";

/** What reads a language's texts when the fast model gives them less than `sure`, or cannot read them. */
export interface SecondReader {
  sure: number;
  /** The fast model's weight in the geometric mean of the two answers. None unless given. */
  fastShare?: number;
  /** Row-major probabilities in the fast model's order of classes. Where a label is below 0, the first answer stands. */
  predict(texts: string[]): Promise<Predictions>;
}

function geometricMean(first: Float32Array, second: Float32Array, firstShare: number): Float32Array {
  const logits = first.map((share, at) => firstShare * Math.log(share) + (1 - firstShare) * Math.log(second[at]));
  return softmaxRows(logits, logits.length);
}

/** The fast model answers when it is sure, and a slow one takes the rest. A text with no words counts as English. */
export function cascade(info: ModelInfo, fast: Model, readerOf: (language: string) => SecondReader | undefined): Model {
  const width = info.classes.length;
  return {
    info,
    native: true,
    async predict(texts) {
      const first = await fast.predict(texts);
      const { labels, values, languages } = first;
      const unsure = new Map<SecondReader, number[]>();
      for (const [row, label] of labels.entries()) {
        const language = languages?.[row] ?? NO_LANGUAGE;
        const reader = label !== EMPTY && readerOf(language === NO_LANGUAGE ? "en" : (codeOf(language) ?? ""));
        if (!reader || (label >= 0 && values[row * width + label] >= reader.sure)) continue;
        unsure.get(reader)?.push(row) ?? unsure.set(reader, [row]);
      }
      for (const [reader, rows] of unsure) {
        const second = await reader.predict(rows.map((row) => texts[row]));
        for (const [at, row] of rows.entries()) {
          if (second.labels[at] < 0) continue;
          const [own, answer] = [
            values.subarray(row * width, (row + 1) * width),
            second.values.subarray(at * width, (at + 1) * width),
          ];
          own.set(reader.fastShare && labels[row] >= 0 ? geometricMean(own, answer, reader.fastShare) : answer);
          labels[row] = argmax(values, row * width, width);
        }
      }
      return first;
    },
  };
}

const SURE = 0.6;

/** A cascade with the user's own slow model. It reads English, and the other languages that it names. */
export function cascadeTo(name: string, fast: Model, slow: Model, sure = SURE): Model {
  const { classes } = fast.info;
  const slowClasses = slow.info.classes.map((label) => label.toLowerCase());
  if (slow.info.output !== "probabilities" || slowClasses.toSorted().join() !== classes.toSorted().join()) {
    throw new InputError(
      (option) =>
        `The cascade needs a model whose classes are ${classes.join(", ")}, but ${slow.info.name} has ${slow.info.classes.join(", ")}. Use it alone, with ${option("model", slow.info.name)}.`,
      { option: "model" },
    );
  }
  const shifts = classes.map((label, at) => slowClasses.indexOf(label) - at);
  const reader: SecondReader = {
    sure,
    async predict(texts) {
      const { labels, values } = await slow.predict(texts);
      return { labels, values: values.map((_, at) => values[at + shifts[at % classes.length]]) };
    },
  };
  const reads = slow.info.languages.length ? slow.info.languages : ["en"];
  const description = `The built-in model where it is at least ${sure * 100}% sure, and ${slow.info.name} elsewhere.`;
  const info = { ...fast.info, name, card: { description } };
  return { ...cascade(info, fast, (language) => (reads.includes(language) ? reader : undefined)), native: slow.native };
}
