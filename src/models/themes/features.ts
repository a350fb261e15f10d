import { CAPITALISED, EMOJI } from "../../kernel/constants.ts";
import { extendHash } from "../../text/hash.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import type { Span } from "../aspects/contract.ts";

/** A word's first letters stand for it in all its endings. */
const STEM = 4;
const LOWER_CASE = 32;

/** The hashes of a passage's words, their stems and their pairs. `hashes` is overwritten and returned. */
export function passageFeatures(text: string, tokens: TokenBuffer, { first, end }: Span, hashes: number[] = []) {
  const { kinds, starts, ends } = tokens;
  hashes.length = 0;
  for (let token = first, previous = 0; token < end; token++) {
    if (kinds[token] > EMOJI) continue;
    const word = tokens.hashes[token];
    hashes.push(word);
    if (previous) hashes.push(extendHash(Math.imul(previous, 31), word));
    previous = word;
    if (kinds[token] > CAPITALISED || ends[token] - starts[token] < STEM) continue;
    let stem = STEM;
    for (let at = 0; at < STEM; at++) stem = extendHash(stem, text.charCodeAt(starts[token] + at) | LOWER_CASE);
    hashes.push(stem);
  }
  return hashes;
}
