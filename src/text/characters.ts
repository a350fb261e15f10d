// What each character is to the tokenizer. The kernel asks once for each, and remembers.
import {
  ACCENT,
  APOSTROPHE,
  DIGIT,
  FOLDED_SHIFT,
  IGNORED,
  IS_LETTER,
  IS_LOWER,
  IS_MARK,
  IS_UPPER,
  LETTER,
  MARK,
  PICTURE,
  REGION,
  SPACE,
  SYMBOL,
  UNSPACED,
} from "../kernel/constants.ts";

const CLASS_PATTERNS: [number, RegExp][] = [
  [SPACE, /[\s\p{Cc}\p{Cs}\u200b\ufffd]/u],
  [APOSTROPHE, /['`´‘’ʼ′＇]/u],
  [IGNORED, /\p{Default_Ignorable_Code_Point}|\p{Emoji_Modifier}|\p{Me}|\u0640/u],
  [ACCENT, /[\u0300-\u036f]|[\u1161-\u11c2]|\u3099|\u309a|[\uff9e\uff9f]/u],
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
const CATEGORIES: [number, RegExp][] = [
  [IS_UPPER, /\p{Lu}/u],
  [IS_LOWER, /\p{Ll}/u],
  [IS_LETTER, /\p{L}/u],
  [IS_MARK, /\p{M}/u],
];

export function classOf(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  return CLASS_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? SYMBOL;
}

/** A character's class, categories and plain lower-case form, in one number. */
export function describeCharacter(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const characterClass = classOf(codePoint);
  // Compatibility forms turn styled and full-width letters into plain ones.
  const plain =
    characterClass === PICTURE ? character : (SAME_AS[character] ?? character.normalize("NFKC").toLowerCase());
  const folded = [...plain].length === 1 ? (plain.codePointAt(0) as number) : codePoint;
  const categories = CATEGORIES.reduce((flags, [flag, pattern]) => flags | (pattern.test(character) ? flag : 0), 0);
  return (folded << FOLDED_SHIFT) | categories | characterClass;
}
