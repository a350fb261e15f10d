// Tells English from other languages by adding up each word's evidence.
import { readModelFile } from "../base/model-file.ts";
import { packageFile } from "../base/package.ts";
import { NO_LANGUAGE } from "../kernel/constants.ts";
import { ABSENT, type HashTable, lookUp } from "../math/hash-table.ts";
import { scan, scanRow } from "./scanner.ts";
import type { Texts } from "./texts.ts";
import type { TokenBuffer } from "./token-buffer.ts";
import { CAPITALISED } from "./token-kinds.ts";
import { rarity } from "./word-list.ts";

export interface LanguageEvidence {
  /** The commonest words of other languages. A value of 1 marks one that is also in English use. */
  foreignWords: HashTable;
  /** Per run of three letters: eight times the log odds that it comes from an English word. */
  trigrams: Int8Array;
}

const LETTERS = 28;
export const TRIGRAM_COUNT = LETTERS ** 3;
const LAST_LATIN = 0x24f;
const VIETNAMESE = { first: 0x1e00, last: 0x1eff };
/** The rarity up to which a word is one of English's own small words, and up to which it is still an everyday one. */
const RARITY = { grammatical: 6, everyday: 9 };
const LETTER_I = 105;

const EVIDENCE = {
  grammaticalWord: 2.5,
  everydayWord: 1.2,
  rareWord: 0.5,
  sharedWord: -1.2,
  unknownWord: -1.2,
  foreignWord: -3,
  otherScript: -3,
  garbled: -0.2,
};
/** A capitalised word may well be a name, which says little about the language around it. */
const NAME_WEIGHT = 0.4;
/** The benefit of the doubt: one word that nobody knows is not yet another language. */
const PRIOR = 1.3;

let tables: LanguageEvidence | undefined;

/** Calls `visit` with each trigram of a word, its ends included. All accented letters count as one. */
export function forEachTrigram(codes: Uint16Array, start: number, end: number, visit: (trigram: number) => void): void {
  let trigram = 0;
  for (let at = start; at <= end; at++) {
    const letter = at === end || codes[at] < 97 ? 0 : Math.min(codes[at] - 96, LETTERS - 1);
    trigram = (trigram * LETTERS + letter) % TRIGRAM_COUNT;
    if (at > start) visit(trigram);
  }
}

/** An emoji or quote decoded with the wrong encoding leaves accented letters and odd symbols side by side. */
function isGarbled({ codes, codeStarts, starts, ends }: TokenBuffer, token: number): boolean {
  const start = codeStarts[token];
  const followsSymbol = token > 0 && ends[token - 1] === starts[token] && codes[start - 1] > 127;
  return followsSymbol || (codeStarts[token + 1] > start + 1 && codes[start + 1] > 127);
}

function evidenceOf(tokens: TokenBuffer, token: number, { foreignWords, trigrams }: LanguageEvidence): number {
  const start = tokens.codeStarts[token];
  const end = tokens.codeStarts[token + 1];
  const first = tokens.codes[start];
  if (first > LAST_LATIN && (first < VIETNAMESE.first || first > VIETNAMESE.last)) {
    // A lone letter is a piece of a longer word, or of a face such as (ツ).
    return end - start > 1 ? EVIDENCE.otherScript : EVIDENCE.otherScript / 2;
  }
  if (first > 127 && isGarbled(tokens, token)) return EVIDENCE.garbled;
  if (end - start === 1) return first === LETTER_I ? EVIDENCE.everydayWord : first > 127 ? EVIDENCE.sharedWord : 0;
  const foreign = lookUp(foreignWords, tokens.hashes[token]);
  const english = rarity(tokens.hashes[token]);
  const weight = tokens.kinds[token] === CAPITALISED ? NAME_WEIGHT : 1;
  if (foreign !== ABSENT) return (foreign ? EVIDENCE.sharedWord : EVIDENCE.foreignWord) * Math.sqrt(weight);
  if (english !== ABSENT && english <= RARITY.grammatical && end - start > 2) return EVIDENCE.grammaticalWord;
  if (english !== ABSENT && english <= RARITY.everyday) return EVIDENCE.everydayWord * Math.sqrt(weight);
  let odds = 0;
  forEachTrigram(tokens.codes, start, end, (trigram) => {
    odds += trigrams[trigram] / 8;
  });
  const spelling = Math.tanh(odds / 4);
  return (english === ABSENT ? EVIDENCE.unknownWord + spelling * 1.2 : EVIDENCE.rareWord + spelling * 0.7) * weight;
}

export function isEnglish(tokens: TokenBuffer): boolean {
  tables ??= readModelFile<LanguageEvidence>(packageFile("assets/language.tm"));
  let evidence = PRIOR;
  for (let token = 0; token < tokens.count; token++) {
    if (tokens.kinds[token] <= CAPITALISED) evidence += evidenceOf(tokens, token, tables);
  }
  return evidence > 0;
}

export { NO_LANGUAGE };
export const ENGLISH = 0;

export function identify(tokens: TokenBuffer): number {
  if (!tokens.kinds.subarray(0, tokens.count).some((kind) => kind <= CAPITALISED)) return NO_LANGUAGE;
  return isEnglish(tokens) ? 0 : 1;
}

/** The ISO 639-1 codes that a text may be given. An empty one stands for any other language. */
export function languageCodes(): readonly string[] {
  return ["en", ""];
}

/** Each text's index in `languageCodes()`, or `NO_LANGUAGE`. */
export function identifyLanguages(texts: Texts): Int8Array {
  const languages = new Int8Array(texts.length);
  for (let row = 0; row < languages.length; row++) languages[row] = identify(scanRow(texts, row));
  return languages;
}

/** A language's ISO 639-1 code, or null when it has none. */
export function codeOf(language: number): string | null {
  return (language !== NO_LANGUAGE && languageCodes()[language]) || null;
}

/** The text's ISO 639-1 code, or null when it is unknown. */
export function languageOf(text: string): string | null {
  return codeOf(identify(scan(text)));
}
