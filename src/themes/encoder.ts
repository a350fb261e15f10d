// Which encoder reads a sample, and how much of it there is time for.
import { DEFAULT_ENCODER } from "../encoders/pretrained.ts";
import { languageOf } from "../text/language.ts";
import type { Encode } from "./general-words.ts";
import { addScaled, dot, normalize } from "./geometry.ts";
import type { Theme } from "./theme.ts";

const MULTILINGUAL_ENCODER = "hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/** Bytes of text. The multilingual encoder has twice the layers. */
export const BUDGETS = { english: 1_000_000, other: 600_000 };
/** The share of posts from which a language counts. */
const PRESENT = 0.05;
/** Shorter texts in the Latin script are too often taken for another language. */
const TELLING_LENGTH = 25;
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]/u;

export interface EncoderChoice {
  name: string;
  budget: number;
  /** ISO 639-1 codes, with "" for any other language. */
  languages: string[];
  reads(text: string): boolean;
}

const sureLanguageOf = (text: string) =>
  text.length >= TELLING_LENGTH || OTHER_SCRIPT.test(text) ? (languageOf(text) ?? "") : undefined;
const isForeign = (text: string) => (sureLanguageOf(text) ?? "en") !== "en";

export function chooseEncoder(posts: readonly string[], codebook: readonly Theme[], asked?: string): EncoderChoice {
  const sure = posts.flatMap((text) => sureLanguageOf(text) ?? []);
  const codes = sure.length * 2 >= posts.length ? sure : posts.map((text) => languageOf(text) ?? "");
  const arePresent = (holds: (code: string) => boolean) => codes.filter(holds).length > PRESENT * codes.length;
  const languages = [...new Set(codes)].filter((code) => arePresent((other) => other === code));
  const wording = codebook.map(({ name, description }) => description || name.replaceAll("_", " ")).join(". ");
  const isMixed = arePresent((code) => code !== "en") || isForeign(wording);
  const name = asked ?? (isMixed ? MULTILINGUAL_ENCODER : DEFAULT_ENCODER);
  if (name !== DEFAULT_ENCODER) return { name, budget: BUDGETS.other, languages, reads: () => true };
  return { name, budget: BUDGETS.english, languages: ["en"], reads: (text) => !isForeign(text) };
}

const UNRELATED_TEXTS = [
  "The train left early.",
  "Add two eggs and stir.",
  "Interest rates rose again",
  "my knee hurts when I run",
  "Who won the match?",
  "She painted the fence blue.",
  "The password has expired.",
  "Snow is expected in the hills",
];
/** The similarity of unrelated texts above which an encoder is centred. */
const CROWDED = 0.25;

/** Some encoders find all texts alike. Taking out what unrelated texts share lets one set of thresholds serve any. */
export async function centred(encode: Encode): Promise<Encode> {
  const unrelated = await encode(UNRELATED_TEXTS);
  const mean = new Float32Array(unrelated[0].length);
  for (const vector of unrelated) addScaled(mean, vector, 1 / unrelated.length);
  if ((dot(mean, mean) * unrelated.length - 1) / (unrelated.length - 1) < CROWDED) return encode;
  return async (texts) => (await encode(texts)).map((vector) => normalize(vector.map((value, at) => value - mean[at])));
}
