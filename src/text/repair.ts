// Text that was garbled before it reached us, read as it was meant. It uses no Node module.
import { SHORTCODES } from "./repair-shortcodes.ts";

/** A soft hyphen, which the tokenizer passes over. */
export const PADDING = "\u00ad";

/** What Windows-1252 has for the bytes 80 to 9F. Its five gaps usually arrive as control characters. */
const WINDOWS_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const MAC_HIGH =
  "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø" +
  "¿¡¬√ƒ≈∆«»…\xa0ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\uf8ffÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";
const LATIN_HIGH = String.fromCharCode(...Array.from({ length: 96 }, (_, at) => 0xa0 + at));

/** UTF-8 that was decoded as one byte a character. `high` holds the characters of the bytes 80 to FF. */
function misreadAs(high: string, evidence: (trail: string) => string, controls = "") {
  const range = (from: number, to: number) => `[${high.slice(from - 0x80, to - 0x7f)}]`;
  const trail = `[${high.slice(0, 0x40)}${controls}]`;
  const sequence = `${range(0xc2, 0xdf)}${trail}|${range(0xe0, 0xef)}${trail}{2}|${range(0xf0, 0xf4)}${trail}{3}`;
  const byteOf = (character: string) => String.fromCharCode(0x80 + high.indexOf(character));
  return {
    // Sound text has such pairs too („Spaß“, CAFÉ…), so none is touched without a pattern that only garbling makes.
    evidence: new RegExp(evidence(trail)),
    run: new RegExp(`(?:${sequence})+`, "g"),
    decode: (run: string) => fromUtf8(run.replace(/[^\x80-\x9f]/g, byteOf)),
  };
}

const MISREADINGS = [
  misreadAs(MAC_HIGH, (trail) => `‚[ÄÅòôöúùû≠]${trail}|\uf8ffü|Ô∏è|¬†|[a-z]√${trail}|√[©®°±≠≥∫†ß£º∂§ü][a-z]`),
  misreadAs(
    WINDOWS_HIGH + LATIN_HIGH,
    (trail) =>
      `Â${trail}|[âï]${trail}{2}|ð${trail}{3}|(?<![A-Z])Ã${trail}|[ÃÄÅ]${trail}[a-z]|[a-z][ÄÅ]${trail}|` +
      `(?:[ÃÄÅÎÏÐÑ×ØÙ]${trail}){2}|(?:[à-í]${trail}{2}){2}`,
    "\x80-\x9f",
  ),
];

const MAY_BE_GARBLED = /[\\\x80-\x9f¬Â-ÅÎ-Ñ×-Ù‚√\uf8ff]|[à-ð][\x80-\uffff]|<[Uef]|:[\w+-]+:|^b['"]/;
const PYTHON_BYTES = /^b(['"])[ -~]*\1\s*$/;
const WINDOWS_PATH = /\b[A-Za-z]:\\/;
const ESCAPED_BYTES = /(?:\\x[\da-f]{2})+|<[ef][\da-f]>(?:<(?:U\+00)?[89a-fA-F][\da-fA-F]>)+/g;
const ESCAPED_CHARACTERS = /(?:\\u[\da-fA-F]{4}|\\U00[\da-fA-F]{6}|<U\+(?:00[\da-fA-F]{2})?[\da-fA-F]{4}>)+/g;
const SHORTCODE = /(?<!\d):(?:[a-z][\w-]+|[+-]1|100):(?!\d)/g;
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
/** Text is seldom garbled more than twice. */
const MOST_LAYERS = 2;

/** False is sure, and cheap. */
export function mayBeGarbled(text: string): boolean {
  return MAY_BE_GARBLED.test(text);
}

/**
 * Undoes mojibake (`isnâ€™t`), the escapes of Python, R and JSON, and emoji shortcodes.
 *
 * @example
 * repair("It isnâ€™t good <U+0001F44E>"); // "It isn’t good 👎"
 */
export function repair(text: string): string {
  return mayBeGarbled(text) ? repaired(text, (_, meant) => meant) : text;
}

/** As `repair`, with `PADDING` before each repair, so that the length and every offset stay as they were. */
export function repairInPlace(text: string): string {
  return mayBeGarbled(text) ? repaired(text, (written, meant) => meant.padStart(written.length, PADDING)) : text;
}

function repaired(original: string, place: (written: string, meant: string) => string): string {
  let text = original;
  const replace = (pattern: RegExp, meaning: (written: string) => string | undefined) => {
    text = text.replace(pattern, (written) => place(written, meaning(written) ?? written));
  };
  // First, since the padding is itself a character of mojibake.
  const misread = misreadingOf(text);
  if (misread) replace(misread.run, (run) => withoutMojibake(misread.decode(run)));
  // The last byte of a closing quote has no character in Windows-1252, and is often lost.
  replace(/â€/g, () => "”");
  text = withoutControls(text);
  if (PYTHON_BYTES.test(text)) replace(/^b['"]|['"]\s*$/g, (quote) => place(quote, "").replace(/./g, " "));
  replace(ESCAPED_BYTES, (run) => withoutControls(fromUtf8(run.replace(/\\x(..)|<(?:U\+00)?(..)>/g, fromHex))));
  replace(ESCAPED_CHARACTERS, (run) => withoutMojibake(run.replace(/\\[uU](\w+)|<U\+(\w+)>/g, fromHex)));
  if (!WINDOWS_PATH.test(text)) replace(/\\[nr'"]/g, ([, letter]) => (/[nr]/.test(letter) ? "\n" : letter));
  replace(SHORTCODE, (code) => emojiNamed(code.slice(1, -1)));
  return text;
}

const misreadingOf = (text: string) => MISREADINGS.find(({ evidence }) => evidence.test(text));

function withoutMojibake(text: string, layers = MOST_LAYERS): string {
  const misread = layers && misreadingOf(text);
  return misread ? withoutMojibake(text.replace(misread.run, misread.decode), layers - 1) : withoutControls(text);
}

/** Windows-1252 that was read as Latin-1 has control characters for its quotes and dashes. */
function withoutControls(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_HIGH[control.charCodeAt(0) - 0x80]);
}

function fromHex(written: string, first?: string, second?: string): string {
  const code = Number.parseInt(first ?? second ?? "", 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : written;
}

/** Takes a byte a character. Unlike `TextDecoder` it keeps stray bytes, as Latin-1, and the surrogates that R writes. */
function fromUtf8(bytes: string): string {
  return bytes.replace(UTF8_SEQUENCE, (sequence) => {
    let code = sequence.charCodeAt(0) & (0x7f >> sequence.length);
    for (let at = 1; at < sequence.length; at++) code = (code << 6) | (sequence.charCodeAt(at) & 0x3f);
    return code <= 0x10ffff ? String.fromCodePoint(code) : sequence;
  });
}

let emojis: Map<string, string> | undefined;

function emojiNamed(name: string): string | undefined {
  emojis ??= new Map(
    SHORTCODES.split(",").flatMap((entry) => {
      const [emoji, ...names] = entry.split(" ");
      return names.map((known) => [known, emoji] as const);
    }),
  );
  return emojis.get(name);
}
