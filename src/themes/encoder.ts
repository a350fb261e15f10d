// Which encoder reads a sample, and how much of it there is time for.
import { DEFAULT_ENCODER } from "../encoders/pretrained.ts";
import { languageOf } from "../text/language.ts";

const MULTILINGUAL_ENCODER = "hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/** Bytes of text. The multilingual encoder has twice the layers. */
export const BUDGETS = { english: 1_000_000, other: 500_000 };
/** The share of posts in other languages from which the English encoder will not do. */
const MIXED = 0.05;
/** Shorter texts are too often taken for another language. */
const TELLING_LENGTH = 25;

export interface EncoderChoice {
  name: string;
  budget: number;
  reads(text: string): boolean;
}

const isEnglish = (text: string) => languageOf(text) === "en";

/** `codes` is the wording of the user's codebook. */
export function chooseEncoder(posts: readonly string[], codes: string, asked?: string): EncoderChoice {
  const isForeign = (text: string) =>
    (Buffer.byteLength(text) >= TELLING_LENGTH || /[^\P{L}\p{sc=Latin}]/u.test(text)) && !isEnglish(text);
  const mixed = posts.filter(isForeign).length > MIXED * posts.length || isForeign(codes);
  const name = asked ?? (mixed ? MULTILINGUAL_ENCODER : DEFAULT_ENCODER);
  if (name !== DEFAULT_ENCODER) return { name, budget: BUDGETS.other, reads: () => true };
  return { name, budget: BUDGETS.english, reads: (text) => !isForeign(text) };
}
