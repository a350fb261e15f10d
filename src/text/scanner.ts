// Hands a text to the kernel's tokenizer, and answers its rare cases. Every model and report reads its tokens from here.
import { InputError } from "../base/errors.ts";
import { COMPOSE, PLAIN, UNSTRETCH } from "../kernel/constants.ts";
import { host, kernel } from "../kernel/kernel.ts";
import { Scratch, stage, upload, viewAt } from "../kernel/memory.ts";
import { describeCharacter } from "./characters.ts";
import { withoutMarkup } from "./markup.ts";
import { repairInPlace } from "./repair.ts";
import type { EncodedTexts, Texts } from "./texts.ts";
import { TokenBuffer } from "./token-buffer.ts";
import { rarities, unstretched } from "./word-list.ts";

export const LINK_TOKEN = "<link>";
export const MENTION_TOKEN = "<user>";

/** Longer than any row of a file, and short enough for the kernel's memory. */
const LONGEST_TEXT = 20_000_000;

const tokens = new TokenBuffer();
const encoder = new TextEncoder();
const encoded = new Scratch(Uint8Array);
/** Whose tokens the kernel holds: a string, or a row of encoded texts. */
let held: string | EncodedTexts | undefined;
let heldRow = 0;

host.describeCharacter = describeCharacter;
host.wordRarities = () => upload(rarities());
host.respell = (start, end, steps) => {
  const written = tokens.spell(start, end);
  const composed = steps & COMPOSE ? written.normalize("NFC") : written;
  const spelling = steps & UNSTRETCH ? unstretched(composed) : composed;
  const { codes } = tokens;
  for (let at = 0; at < spelling.length; at++) codes[start + at] = spelling.charCodeAt(at);
  return start + spelling.length;
};
host.cleanStretch = (address, length) => {
  const units = viewAt(Uint16Array, address, length);
  const stretch = String.fromCharCode(...units);
  const cleaned = units[0] < 0x80 ? withoutMarkup(stretch) : repairInPlace(stretch);
  for (let at = 0; at < length; at++) units[at] = cleaned.charCodeAt(at);
};

function load(text: string): void {
  if (text.length > LONGEST_TEXT) {
    throw new InputError(
      `A text is longer than the limit of ${LONGEST_TEXT.toLocaleString("en")} characters. Split it.`,
    );
  }
  held = undefined;
  tokens.reserve(text.length);
  const { written } = encoder.encodeInto(text, encoded.reserve(3 * text.length).view);
  kernel.decode(encoded.address, 0, written, PLAIN);
}

/** False for a row that only its `decode` can give. */
function loadRow({ bytes, spans, escaping }: EncodedTexts, row: number): boolean {
  const start = spans[2 * row];
  const end = spans[2 * row + 1];
  if (start < 0) return false;
  held = undefined;
  tokens.reserve(end - start);
  return Boolean(kernel.decode(stage(bytes), start, end, escaping));
}

/** Cleaning pads what it shortens, so that offsets still index the text as it was written. */
function cleanAndTokenize(text: string): number {
  const cleaned = withoutMarkup(repairInPlace(text));
  load(cleaned);
  return kernel.tokenizeCleaned(cleaned !== text);
}

/** Tokenizes a text. The buffer is reused by the next call; asking again for the same text costs nothing. */
export function scan(text: string): TokenBuffer {
  if (text === held) return tokens;
  load(text);
  const count = kernel.tokenize();
  tokens.count = count < 0 ? cleanAndTokenize(text) : count;
  held = text;
  return tokens;
}

/** As `scan`, for one of many texts. */
export function scanRow(texts: Texts, row: number): TokenBuffer {
  if (!("spans" in texts)) return scan(texts[row]);
  if (texts === held && row === heldRow) return tokens;
  if (!loadRow(texts, row)) return scan(texts.decode(row));
  const count = kernel.tokenize();
  tokens.count = count < 0 ? cleanAndTokenize(texts.decode(row)) : count;
  held = texts;
  heldRow = row;
  return tokens;
}

/** Thirty well-mixed bits for each text as it was written, the same whether or not it is encoded. */
export function hashTexts(texts: Texts): Int32Array {
  const hashes = new Int32Array(texts.length);
  for (let row = 0; row < hashes.length; row++) {
    if (!("spans" in texts)) load(texts[row]);
    else if (!loadRow(texts, row)) load(texts.decode(row));
    hashes[row] = kernel.hashText();
  }
  return hashes;
}
