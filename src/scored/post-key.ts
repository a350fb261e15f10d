import { crc32 } from "node:zlib";

const ENOUGH_LETTERS = 12;

/**
 * A number that is the same for a post and for its copy in a labels file, whatever a spreadsheet did to its spaces,
 * quotes, accents or markup. Model files hold these, so it must never change.
 */
export function postKey(text: string): number {
  const plain = text.replace(/<\/?[a-z][^<>]*>|&#?\w+;|_x000d_/gi, "").toLowerCase();
  const ascii = plain.replace(/[^a-z\d]/g, "");
  const letters = plain.replace(/[^\p{L}\d]/gu, "");
  const isLatin = ascii.length >= Math.min(ENOUGH_LETTERS, 0.7 * letters.length);
  return crc32((isLatin ? ascii : letters) || plain.replace(/[\s']/g, ""));
}
