import { isAscii, isUtf8 } from "node:buffer";
import { InputError } from "../base/errors.ts";
import { type Chunks, peek } from "./chunks.ts";

const UTF8_BOM = Buffer.from("\ufeff");
const SAMPLE_BYTES = 1 << 16;
/** A guess from a few accented letters in English text is chance; below this it is Windows' usual encoding. */
const SURE_CONFIDENCE = 70;
const LATIN = /^(ISO-8859-[129]|windows-125[02478])$/;

export interface EncodingFound {
  encoding: string;
  /** The file began with a byte order mark, as those saved for Excel do. */
  bom: boolean;
}

/** Turns text in any encoding into UTF-8. ASCII settles nothing, so the choice waits for the first other byte. */
export async function* toUtf8(input: Chunks, given: string | undefined, found: EncodingFound): Chunks {
  const { head, all: chunks } = await peek(input, 1);
  found.bom = /^(efbbbf|fffe|feff)/.test(head.toString("hex", 0, 3));
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  let [settled, first] = [false, true];
  for await (const chunk of chunks) {
    if (!settled && (given || !isAscii(chunk))) {
      settled = true;
      found.encoding = given ?? (isUtf8(withoutLastCharacter(chunk)) ? "UTF-8" : await guess(chunk, found.bom));
      if (!/^utf-?8$/i.test(found.encoding)) decoder = await openDecoder(found.encoding);
    }
    if (decoder) yield Buffer.from(decoder.write(chunk));
    else yield first && found.bom ? chunk.subarray(UTF8_BOM.length) : chunk;
    first = false;
  }
  if (decoder) yield Buffer.from(decoder.end() ?? "");
}

/** A chunk may end in the middle of a character. */
function withoutLastCharacter(chunk: Buffer): Buffer {
  let last = chunk.length - 1;
  while (last > chunk.length - 4 && (chunk[last] & 0xc0) === 0x80) last--;
  return chunk[last] >= 0xc0 ? chunk.subarray(0, last) : chunk;
}

async function guess(chunk: Buffer, bom: boolean): Promise<string> {
  const { analyse } = await import("chardet");
  const start = bom ? 0 : Math.max(0, chunk.findIndex((byte) => byte > 127) - SAMPLE_BYTES / 2);
  const [best] = analyse(chunk.subarray(start, start + SAMPLE_BYTES));
  const western = !best || (best.confidence < SURE_CONFIDENCE && (LATIN.test(best.name) || best.confidence <= 25));
  return western || best.name === "ISO-8859-1" ? "windows-1252" : best.name;
}

async function openDecoder(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new InputError(
    `The encoding "${encoding}" is unknown. Give --encoding utf-8, utf-16, windows-1252 or the like.`,
  );
}
