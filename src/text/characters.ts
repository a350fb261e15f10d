// What each character is to the tokenizer. Worked out on first sight, so that start-up pays for none of Unicode.

export const LETTER = 1;
export const DIGIT = 2;
/** A vowel sign or other mark that belongs to the letter before it. */
export const MARK = 3;
/** A mark that may merge with the letter before it, as an accent does. */
export const ACCENT = 4;
/** Invisible, or a variant that carries no meaning: joiners, variation selectors, skin tones. */
export const IGNORED = 5;
export const SPACE = 6;
export const APOSTROPHE = 7;
/** A letter of a script that is written without spaces. Each is a token. */
export const UNSPACED = 8;
export const PICTURE = 9;
/** Half of a flag. */
export const REGION = 10;
const SYMBOL = 11;

export const BLANK = 32;
export const LOWER_A = 97;
export const NO_LETTER = 1;
const CLASS_BITS = 4;

const CLASS_PATTERNS: [number, RegExp][] = [
  [SPACE, /[\s\p{Cc}\p{Cs}\u200b\ufffd]/u],
  [APOSTROPHE, /['`´‘’ʼ′＇]/u],
  [IGNORED, /\p{Default_Ignorable_Code_Point}|\p{Emoji_Modifier}|\p{Me}|\u0640/u],
  [ACCENT, /[\u0300-\u036f]|[\u1161-\u11c2]|\u3099|\u309a/u],
  [MARK, /\p{M}/u],
  [REGION, /\p{Regional_Indicator}/u],
  [PICTURE, /(?![©®™‼⁉])[\p{Extended_Pictographic}♡★☆]/u],
  [UNSPACED, /(?=\p{L})[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
  [LETTER, /\p{L}/u],
  [DIGIT, /\p{Nd}/u],
];
const SAME_AS: Record<string, string> = {
  "“": '"',
  "”": '"',
  "„": '"',
  "«": '"',
  "»": '"',
  "–": "-",
  "—": "-",
  "。": ".",
  "।": ".",
  "、": ",",
  "،": ",",
  "؟": "?",
  "‼": "!",
  "⁉": "?",
  İ: "i",
  ς: "σ",
};

const known = new Int32Array(0x20000);

function describe(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const characterClass = CLASS_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? SYMBOL;
  // Compatibility forms turn styled and full-width letters into plain ones.
  const plain =
    characterClass === PICTURE ? character : (SAME_AS[character] ?? character.normalize("NFKC").toLowerCase());
  const folded = [...plain].length === 1 ? (plain.codePointAt(0) as number) : codePoint;
  known[codePoint] = (folded << CLASS_BITS) | characterClass;
  return (folded << CLASS_BITS) | characterClass;
}

/** A character's class and its plain lower-case form in one number; read it with `classOf` and `foldedOf`. */
export function characterInfo(codePoint: number): number {
  return known[codePoint] || describe(codePoint);
}

export function classOf(info: number): number {
  return info & ((1 << CLASS_BITS) - 1);
}

export function foldedOf(info: number): number {
  return info >> CLASS_BITS;
}

/** What `letterOf` gave for each code unit, or 0. A hot loop reads this first, to save the call. */
export const seenLetters = new Uint16Array(0x10000);

/** The plain lower-case form of a code unit that can stand in a word, or `NO_LETTER`. */
export function letterOf(code: number): number {
  const info = characterInfo(code);
  seenLetters[code] = classOf(info) <= MARK ? foldedOf(info) : NO_LETTER;
  return seenLetters[code];
}
