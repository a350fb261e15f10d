import { POLARITIES } from "../../base/polarity.ts";
import { ENGLISH, identify } from "../../text/language.ts";
import { withoutMarkup } from "../../text/markup.ts";
import { PADDING, repair } from "../../text/repair.ts";
import { textBlobPolarity } from "../../text/rules/textblob.ts";
import { vaderCompound } from "../../text/rules/vader.ts";
import { scan } from "../../text/scanner.ts";
import { EMPTY, lightModel, type Model, UNSUPPORTED_LANGUAGE } from "../contract.ts";

const RULES = {
  vader: {
    score: vaderCompound,
    label: (score: number) => (score <= -0.05 ? 0 : score >= 0.05 ? 2 : 1),
    description: "VADER's compound score (Hutto and Gilbert, 2014): negative up to -0.05, positive from 0.05.",
  },
  textblob: {
    score: textBlobPolarity,
    label: (score: number) => (score < 0 ? 0 : score > 0.45 ? 2 : 1),
    description:
      "TextBlob's polarity, from Pattern's lexicon: negative below 0, positive above 0.45, as in COVIDSenti.",
  },
};

export function ruleModel(name: keyof typeof RULES): Model {
  const { score, label, description } = RULES[name];
  return lightModel(
    { name, classes: [...POLARITIES], output: "score", languages: ["en"], card: { description } },
    (texts) => {
      const labels = new Int32Array(texts.length);
      const values = new Float32Array(texts.length);
      const languages = new Int8Array(texts.length);
      texts.forEach((text, row) => {
        const value = score(withoutMarkup(repair(text)).replaceAll(PADDING, ""));
        values[row] = value;
        languages[row] = identify(scan(text));
        labels[row] = !text.trim() ? EMPTY : languages[row] <= ENGLISH ? label(value) : UNSUPPORTED_LANGUAGE;
      });
      return { labels, values, languages };
    },
  );
}
