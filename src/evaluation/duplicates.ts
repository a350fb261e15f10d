// Finds the copies of a text, so that a split can keep them on one side.

/** How many letters a text cut off with "…" must share with another to count as its repost. */
const OPENING_LETTERS = 50;
const REPOST_MARK = /^\W*rt\b/;
const CUT_OFF = /(?:…|\.\.\.)\s*(?:https?:\S*\s*)?$/;
const TAIL_LENGTH = 40;
const [SPACE, AT_SIGN, LETTER_H] = [32, 64, 104];

const isAsciiWordCode = (code: number) => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
const isWideSymbolOrLetter = (code: number) => code > 0xbf && (code < 0x2000 || code > 0x206f);
const joinHalves = (high: number, low: number) => (high >>> 11) * 2 ** 32 + (low >>> 0);

/** 53-bit hashes of the letters, digits and emoji of a text, and of its opening (0 when the text is shorter). */
function fingerprint(text: string): { whole: number; opening: number } {
  let [high, low, letters, opening] = [0x811c9dc5, 0x9e3779b9, 0, 0];
  for (let at = REPOST_MARK.exec(text)?.[0].length ?? 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === AT_SIGN) {
      while (isAsciiWordCode(text.charCodeAt(at + 1)) || text[at + 1] === "_") at++;
    } else if (code === LETTER_H && (text.startsWith("ttp:", at + 1) || text.startsWith("ttps:", at + 1))) {
      while (text.charCodeAt(at + 1) > SPACE) at++;
    } else if (isAsciiWordCode(code) || isWideSymbolOrLetter(code)) {
      high = Math.imul(high ^ code, 0x01000193);
      low = Math.imul(low ^ code ^ (low >>> 15), 0x85ebca6b);
      if (++letters === OPENING_LETTERS) opening = joinHalves(high, low);
    }
  }
  // A text of nothing but signs, links or mentions has only its exact spelling to go by.
  if (letters === 0 && text !== "") return fingerprint(Buffer.from(text).toString("hex"));
  return { whole: joinHalves(high, low), opening };
}

/**
 * A group number for each text, counted from 0 in order of first use. Texts share a group when they differ only in
 * letter case, spacing, punctuation, links, mentions or a leading "RT", or when one is the other cut off with "…".
 */
export function duplicateGroups(texts: readonly string[]): Int32Array {
  const wholes = new Float64Array(texts.length);
  const openings = new Float64Array(texts.length);
  const cutOffOpenings = new Set<number>();
  texts.forEach((text, row) => {
    const { whole, opening } = fingerprint(text.toLowerCase());
    wholes[row] = whole;
    openings[row] = opening;
    if (opening && CUT_OFF.test(text.slice(-TAIL_LENGTH))) cutOffOpenings.add(opening);
  });
  const groupOf = new Map<number, number>();
  return new Int32Array(texts.length).map((_, row) => {
    const key = cutOffOpenings.has(openings[row]) ? openings[row] : wholes[row];
    const group = groupOf.get(key) ?? groupOf.size;
    if (group === groupOf.size) groupOf.set(key, group);
    return group;
  });
}
