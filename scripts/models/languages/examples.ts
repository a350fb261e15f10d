// What each language's model learns from.
import { Random } from "../../../src/math/random.ts";
import { type Corpus, type Example, UNLABELLED } from "../corpus.ts";
import type { EverydayRow } from "../everyday.ts";
import { balanced, draw, type SoftExample, sourceAndLabel, targetOf, trustIn } from "../examples.ts";
import { EMOJI } from "../generated/emoji.ts";
import { generatedExamples } from "../generated/generate.ts";
import { generatedRows, opinionRows } from "./generated.ts";
import { withIdentity } from "./identities.ts";

const LONG_RATED = { longest: 400, perClass: 800, weight: 0.7 };
const LENT = { "tweeteval-sentiment": 7000, dynasent: 1200, "tweet-sentiment-extraction": 2000, generated: 5000 };
const SINGLE_WORD_WEIGHT = 0.4;
const GENERATED_WEIGHT = 0.9;
const WITH_IDENTITY_SHARE = 0.25;
/** From this probability of neutral, a text is plain. */
const PLAIN = 0.7;

export interface LanguageExample extends SoftExample {
  /** One word, with the teacher's opinion of it. */
  isWord?: boolean;
}

const asGenerated = ({ text, label }: Example) => ({ text, target: targetOf(label), weight: GENERATED_WEIGHT });

/** English rows that people labelled, and generated ones, which teach every language its scopes. */
export function lentEnglish(corpus: Corpus): SoftExample[] {
  const limitOf = ({ source }: { source: string }) => LENT[source as keyof typeof LENT] ?? 0;
  return balanced(draw([...corpus.training, ...generatedExamples()], sourceAndLabel, limitOf));
}

/** `taught` are the rows that the teacher labelled, `rated` all of the language's, and `words` its commonest. */
export function languageExamples(
  language: string,
  { taught, rated, words }: { taught: EverydayRow[]; rated: EverydayRow[]; words: string[] },
  logits: Map<string, Float32Array>,
): LanguageExample[] {
  const untaught = rated.filter(
    ({ text, label }) => label >= 0 && !logits.has(text) && text.length <= LONG_RATED.longest,
  );
  const emoji = EMOJI.flatMap((group, label) => group.map((text) => ({ text, label, source: "emoji" })));
  const sentences = [
    ...taught.map((row) => ({
      text: row.text,
      target: targetOf(row.label, logits.get(row.text), trustIn(row)),
      // Games are a small part of what users have.
      weight: row.source.endsWith("/steam") ? 0.7 : 1,
    })),
    ...balanced(
      draw(untaught, sourceAndLabel, () => LONG_RATED.perClass),
      LONG_RATED.weight,
    ),
    ...balanced(emoji),
    ...generatedRows(language, words, logits).map(asGenerated),
  ];
  const plain = sentences.filter(({ target }) => target[1] > PLAIN).map(({ text }) => text);
  const examples = [
    ...sentences,
    ...opinionRows(language, plain).map(asGenerated),
    ...words.map((text) => ({
      text,
      target: targetOf(UNLABELLED, logits.get(text)),
      weight: SINGLE_WORD_WEIGHT,
      isWord: true,
    })),
  ];
  if (language !== "zh") return examples;
  const random = new Random(1);
  const some = examples.filter(() => random.uniform() < WITH_IDENTITY_SHARE);
  return [...examples, ...some.map((row) => ({ ...row, text: withIdentity(row.text, language, random) }))];
}
