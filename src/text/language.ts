// Names a text's language. The kernel's language.ts has the rule, and assets/languages.tm the table.
import { languagesFile } from "../base/assets.ts";
import { parseModelFile } from "../base/model-layout.ts";
import { BATCH_TEXTS, BLOCK_BITS, ENGLISH, NO_LANGUAGE } from "../kernel/constants.ts";
import type { Address } from "../kernel/exports.ts";
import { kernel } from "../kernel/kernel.ts";
import { listAt, upload } from "../kernel/memory.ts";
import type { HashTable } from "../math/hash-table.ts";
import { type BatchVisitor, scan, scanAll } from "./scanner.ts";
import type { Texts } from "./texts.ts";
import type { TokenBuffer } from "./token-buffer.ts";

/** A language is its index in `languageCodes()`, or `NO_LANGUAGE` for a text that has no words. */
export { ENGLISH, NO_LANGUAGE };

/** Each row has a cost for each of 32 languages. */
export interface LanguageTable {
  languages: string[];
  prior: Uint16Array;
  /** From a word's hash to its row of `costs`. */
  words: HashTable;
  costs: Uint8Array;
  /** For a word that is not listed: a row of `costs` for each block of 128 code units, or 0 to go by its trigrams. */
  blocks: Uint16Array;
  trigrams: Uint8Array;
  /** The most that a word's trigrams can cost. */
  cap: number;
}

/** The alphabets, other than the Latin one, that several languages share: their first and last code, and who writes them. */
const ALPHABETS: [first: number, last: number, languages: string[]][] = [
  [0x400, 0x4ff, ["ru", "uk"]],
  [0x600, 0x6ff, ["ar", "fa", "ur"]],
  [0x900, 0x97f, ["hi"]],
];

/** A row for each block of code units, which marks the named languages that are not written in it. */
function misfitsByBlock(codes: string[]): Uint8Array {
  const misfits = new Uint8Array(((ALPHABETS[ALPHABETS.length - 1][1] >> BLOCK_BITS) + 1) * codes.length);
  for (const [first, last, writers] of ALPHABETS) {
    const row = codes.map((code) => (code && !writers.includes(code) ? 0xff : 0));
    for (let block = first >> BLOCK_BITS; block <= last >> BLOCK_BITS; block++) misfits.set(row, block * codes.length);
  }
  return misfits;
}

let identifier: { codes: string[]; opened: number } | undefined;

function openIdentifier() {
  const { languages, prior, words, costs, blocks, trigrams, cap } = parseModelFile<LanguageTable>(languagesFile());
  const opened = kernel.openIdentifier(
    upload(prior),
    upload(words),
    upload(costs),
    upload(blocks),
    upload(trigrams),
    cap,
    upload(misfitsByBlock(languages)),
  );
  return { codes: languages, opened };
}

/** The ISO 639-1 codes that a text may be given. An empty one stands for any other language. */
export function languageCodes(): readonly string[] {
  identifier ??= openIdentifier();
  return identifier.codes;
}

/**
 * Names the languages of the texts scanned last, and returns that of the first. Given the kernel's table of English
 * words, it is quicker for English.
 */
export function identify(_scanned: TokenBuffer, englishWords: Address = 0): number {
  identifier ??= openIdentifier();
  return kernel.identifyTexts(identifier.opened, englishWords);
}

const identified = listAt(Int8Array, kernel.languages, BATCH_TEXTS);

/** What `identify` found for each text of a batch. */
export const languagesOf = (batch: TokenBuffer): Int8Array => identified().subarray(0, batch.textCount);

/** `visit` sees each batch once its languages are named. */
export function identifyLanguages(texts: Texts, visit?: BatchVisitor): Int8Array {
  const languages = new Int8Array(texts.length);
  scanAll(texts, (batch, firstRow) => {
    identify(batch);
    languages.set(languagesOf(batch), firstRow);
    visit?.(batch, firstRow);
  });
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
