// Names a text's language. The kernel's language.ts has the rule, and assets/languages.tm the table.
import { languagesFile } from "../base/assets.ts";
import { parseModelFile } from "../base/model-layout.ts";
import { NO_LANGUAGE } from "../kernel/constants.ts";
import type { Address } from "../kernel/exports.ts";
import { kernel } from "../kernel/kernel.ts";
import { upload } from "../kernel/memory.ts";
import type { HashTable } from "../math/hash-table.ts";
import { scan, scanRow } from "./scanner.ts";
import type { Texts } from "./texts.ts";
import type { TokenBuffer } from "./token-buffer.ts";

/** A language is its index in `languageCodes()`, or this for a text that has no words. */
export { NO_LANGUAGE };
export const ENGLISH = 0;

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
  );
  return { codes: languages, opened };
}

/** The ISO 639-1 codes that a text may be given. An empty one stands for any other language. */
export function languageCodes(): readonly string[] {
  identifier ??= openIdentifier();
  return identifier.codes;
}

/** The language of the text scanned last. Given the kernel's table of English words, it is quicker for English. */
export function identify(tokens: TokenBuffer, englishWords?: Address): number {
  identifier ??= openIdentifier();
  if (englishWords && kernel.isSurelyEnglish(identifier.opened, englishWords, tokens.count)) return ENGLISH;
  return kernel.identify(identifier.opened, tokens.count);
}

/** True also for a text with no words. */
export function isEnglish(tokens: TokenBuffer): boolean {
  return identify(tokens) <= ENGLISH;
}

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
