import { isAscii, isUtf8 } from "node:buffer";
import { InputError } from "../base/errors.ts";
import { type Chunks, peek } from "./chunks.ts";

const UTF8_BOM = Buffer.from("\ufeff");
/** A whole character of UTF-8, the start of an emoji or a dash that was cut, or any other byte outside ASCII. */
const HIGH_BYTES = /([\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|\xf0\x9f[\x80-\xbf]{0,2}|\xe2\x80)|[\x80-\xff]/g;

export interface EncodingFound {
  encoding: string;
  /** The file began with a byte order mark, as those saved for Excel do. */
  bom: boolean;
}

/** Turns text in any encoding into UTF-8. ASCII settles nothing, so the choice waits for the first other byte. */
export async function* toUtf8(input: Chunks, given: string | undefined, found: EncodingFound): Chunks {
  const { head, all: chunks } = await peek(input, 1);
  found.bom = /^(efbbbf|fffe|feff)/.test(head.toString("hex", 0, 3));
  const wide = /^(..00){2}|^(00..){2}/.test(head.toString("hex", 0, 4));
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  let [settled, first] = [false, true];
  for await (const chunk of chunks) {
    if (!settled && (given || wide || !isAscii(chunk))) {
      settled = true;
      found.encoding =
        given ??
        (!wide && isMostlyUtf8(chunk)
          ? "UTF-8"
          : (await import("./encoding-guess.ts")).guessEncoding(wide || found.bom ? chunk : linesBeyondAscii(chunk)));
      if (!/^utf-?8(-sig)?$/i.test(found.encoding)) decoder = await openDecoder(found.encoding);
    }
    if (decoder) yield Buffer.from(decoder.write(chunk));
    else yield first && found.bom ? chunk.subarray(UTF8_BOM.length) : chunk;
    first = false;
  }
  if (decoder) yield Buffer.from(decoder.end() ?? "");
}

/** Other encodings seldom spell a character of UTF-8 by chance, so a few stray bytes are damage. */
function isMostlyUtf8(chunk: Buffer): boolean {
  // A chunk may end in the middle of a character.
  let last = chunk.length - 1;
  while (last > chunk.length - 4 && (chunk[last] & 0xc0) === 0x80) last--;
  const whole = chunk[last] >= 0xc0 ? chunk.subarray(0, last) : chunk;
  if (isUtf8(whole)) return true;
  let lead = 0;
  for (const [, character] of whole.toString("latin1").matchAll(HIGH_BYTES)) lead += character ? 1 : -1;
  return lead >= 0;
}

/** In a file that is nearly all ASCII, the few other letters would drown. */
function linesBeyondAscii(chunk: Buffer): Buffer {
  const lines = chunk.toString("latin1").split("\n");
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join("\n"), "latin1");
}

async function openDecoder(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new InputError(
    (option) =>
      `The encoding "${encoding}" is unknown. Give ${option("encoding", "utf-8")}, utf-16, windows-1252 or the like.`,
    { option: "encoding" },
  );
}
