// Tells English from other languages by adding up each word's evidence.
import { readModelFile } from "../base/model-file.ts";
import { packageFile } from "../base/package.ts";
import { ABSENT, type HashTable, lookUp } from "../math/hash-table.ts";
import { CAPITALISED, type TokenBuffer } from "./token-buffer.ts";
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
const COMMON_RARITY = 9;

const EVIDENCE = {
  commonWord: 2,
  rareWord: 1.2,
  foreignWord: -2.5,
  sharedWord: -0.5,
  otherScript: -3,
  unknownWord: -1.2,
};
/** A capitalised word may well be a name, which says little about the language around it. */
const NAME_WEIGHT = 0.35;
/** The benefit of the doubt: a word or two that nobody knows is not yet another language. */
const PRIOR = 2;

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

function evidenceOf(tokens: TokenBuffer, token: number, { foreignWords, trigrams }: LanguageEvidence): number {
  const start = tokens.codeStarts[token];
  const end = tokens.codeStarts[token + 1];
  const first = tokens.codes[start];
  if (first > LAST_LATIN && (first < VIETNAMESE.first || first > VIETNAMESE.last)) {
    // A lone letter is a piece of a longer word, or of a face such as (ツ).
    return end - start > 1 ? EVIDENCE.otherScript : EVIDENCE.otherScript / 2;
  }
  if (end - start === 1 && first !== 105) return 0;
  const foreign = lookUp(foreignWords, tokens.hashes[token]);
  if (foreign !== ABSENT) return foreign ? EVIDENCE.sharedWord : EVIDENCE.foreignWord;
  const english = rarity(tokens.hashes[token]);
  if (english !== ABSENT && english <= COMMON_RARITY) return end - start > 2 ? EVIDENCE.commonWord : 1;
  let odds = 0;
  forEachTrigram(tokens.codes, start, end, (trigram) => {
    odds += trigrams[trigram] / 8;
  });
  const spelling = Math.tanh(odds / 4);
  const evidence = english === ABSENT ? EVIDENCE.unknownWord + spelling : EVIDENCE.rareWord * (0.5 + spelling / 2);
  return tokens.kinds[token] === CAPITALISED ? evidence * NAME_WEIGHT : evidence;
}

export function isEnglish(tokens: TokenBuffer): boolean {
  tables ??= readModelFile<LanguageEvidence>(packageFile("assets/language.tm"));
  let evidence = PRIOR;
  for (let token = 0; token < tokens.count; token++) {
    if (tokens.kinds[token] <= CAPITALISED) evidence += evidenceOf(tokens, token, tables);
  }
  return evidence > 0;
}
