// Chooses each language's words, and gives them the multilingual teacher's vectors.
import { readFileSync } from "node:fs";
import { openFiles } from "../../../src/encoders/files.ts";
import type { WordKnowledge } from "../../../src/models/families/neural/fast/word-table.ts";
import { EMOJI } from "../generated/emoji.ts";
import { NAME } from "../identities.ts";
import { isWordLike, plain, tokenFrequencies, tokenShares } from "../word-frequencies.ts";
import { grammarOf } from "./grammar.ts";
import { identityAliases, type NameEvidence } from "./identities.ts";
import { opinionsOf } from "./opinion-words.ts";

const WORDS = 19_000;
/** Languages whose words have many forms. */
const MORE_WORDS: Record<string, number> = { ru: 24_000, pl: 24_000, tr: 22_000 };
const ENGLISH_WORDS = 12_000;
/** More would double the hash table. */
const MOST_ALIASES = 18_000;
/** A rarer Korean word is read by its syllables. */
const LEAST_KOREAN_SHARE = 5e-5;
const EVERYDAY_SHARE = 5e-6;
const CASED_ENCODER = "hf:google-bert/bert-base-multilingual-cased";

export async function nameEvidence(englishAliases: Map<string, string>): Promise<NameEvidence> {
  const vocabulary = await (await openFiles(CASED_ENCODER)).find("vocab.txt");
  const cased = new Set(readFileSync(vocabulary as string, "utf8").split("\n"));
  const capitalised = [...cased].filter((word) => /^\p{Lu}\p{Ll}{3,}$/u.test(word)).map((word) => word.toLowerCase());
  const english = [...englishAliases]
    .filter(([word, alias]) => alias === NAME && word.length > 3)
    .map(([word]) => word);
  const shares = tokenFrequencies("en");
  const isEnglishWord = (word: string) => !englishAliases.has(word) && (shares.get(word) ?? 0) > EVERYDAY_SHARE;
  const candidates = [...capitalised.filter((word) => !cased.has(word) && !isEnglishWord(word)), ...english];
  return { candidates: new Set(candidates), english: shares };
}

/** Other ways to type a word: without accents, or in Arabic with "and" joined on. */
const variantsOf = (word: string, language: string) => (language === "ar" ? [plain(word), `و${word}`] : [plain(word)]);

/** The words in order of worth, and how the rest are read. */
export function chooseWords(language: string, texts: string[], names: NameEvidence) {
  const inTexts = tokenShares(texts);
  const shares = tokenFrequencies(language);
  for (const [token, share] of inTexts) shares.set(token, (shares.get(token) ?? 0) + 0.7 * share);
  const aliases = identityAliases(language, texts, shares, names);
  const grammar = grammarOf(language);
  const isSpelledOut = (token: string) =>
    grammar.spellOut && token.length > 1 && (inTexts.get(token) ?? 0) < LEAST_KOREAN_SHARE;
  const hasRow = (token: string) => !aliases.has(token) && isWordLike(token) && !isSpelledOut(token);
  const ranked = [...shares].sort((a, b) => b[1] - a[1]).map(([token]) => token);
  const letters = grammar.spellOut ? ranked.flatMap((word) => word.match(/\p{sc=Hangul}/gu) ?? []) : [];
  const opinions = opinionsOf(language).map(({ forms }) => forms);
  const needed = [
    ...(grammar.cues?.keys() ?? []),
    ...aliases.values(),
    ...EMOJI.flat(),
    ...letters,
    ...opinions.map(([commonest]) => commonest),
  ];
  const words = new Set(
    [...new Set([...needed.filter((word) => word !== NAME), ...ranked.filter(hasRow)])].slice(
      0,
      MORE_WORDS[language] ?? WORDS,
    ),
  );
  for (const forms of opinions) for (const form of forms) if (!words.has(form)) aliases.set(form, forms[0]);
  for (const word of [...aliases.keys(), ...words]) {
    for (const variant of variantsOf(word, language)) {
      if (aliases.size < MOST_ALIASES && !words.has(variant) && !aliases.has(variant))
        aliases.set(variant, aliases.get(word) ?? word);
    }
  }
  for (const word of words) aliases.delete(word);
  return { words: [...words], knowledge: { ...grammar, aliases } satisfies WordKnowledge };
}

export function chooseEnglishWords(texts: string[], aliases: Map<string, string>) {
  const ranked = [...tokenShares(texts)].sort((a, b) => b[1] - a[1]).map(([token]) => token);
  return {
    words: ranked.filter((token) => !aliases.has(token) && isWordLike(token)).slice(0, ENGLISH_WORDS),
    knowledge: { aliases },
  };
}
