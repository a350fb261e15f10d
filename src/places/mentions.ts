// Finds the place names in a profile's free text. Choosing among their meanings is left to resolve.ts.
import { codeKey, Level, type Meaning, meaningsOf, Trust, wordsOf } from "./gazetteer.ts";

const LONGEST_NAME = 6;
const SEPARATORS = /[,;:/|\\()[\]\n•·–—~+>→，、]|\s-|-\s|\p{Extended_Pictographic}/u;
const LINKS = /https?:\S+|www\.\S+|\S+\.(?:com|org|net)\b\S*|@\w+/gi;
const BARE_CODE = /^\s*[A-Z.]+(\s+[\d-]+)?\s*$/;
const FLAGS = /\p{Regional_Indicator}{2}/gu;
const FIRST_FLAG_LETTER = 0x1f1e6;

/** Words that surround a place's name without making a sentence of it. */
const FILLERS = new Set(
  `the of in and or via near from based living live lives currently now sunny beautiful greater metro downtown upstate
  area region city county co state province district north south east west northern southern eastern western central
  northeast northwest southeast southwest`.split(/\s+/),
);

export interface Mention {
  meanings: Meaning[];
  /** The least trust that a meaning needs to count here with nothing to confirm it. */
  needs: number;
  isCode?: boolean;
}

const NEVER = Trust.anywhere + 1;

export function findMentions(text: string): Mention[] {
  const parts = text.replace(LINKS, ",").split(SEPARATORS);
  return parts.flatMap((part) => mentionsInPart(part, parts.length === 1));
}

function mentionsInPart(part: string, isWholeText: boolean): Mention[] {
  const keys = wordsOf(part);
  const found: { meanings: Meaning[]; isCode: boolean }[] = [];
  let isSentence = false;
  for (let start = 0; start < keys.length; ) {
    const { length, meanings } = longestName(keys, start);
    const isFiller = length <= 1 && keys.length > 1 && FILLERS.has(keys[start]);
    // A filler such as "in" or "co" is a code when it ends the part: "Denver CO".
    const mayBeCode = length <= 1 && keys[start].length <= 3 && (!isFiller || start === keys.length - 1);
    const codes = mayBeCode ? meaningsOf(codeKey(keys[start])) : [];
    const isName = !isFiller && meanings.some(({ trust }) => trust > Trust.confirmed);
    if (isName) found.push({ meanings: [...meanings, ...codes], isCode: false });
    else if (codes.length > 0) found.push({ meanings: codes, isCode: true });
    else if (!isFiller) {
      isSentence = true;
      if (meanings.length > 0) found.push({ meanings, isCode: false });
    }
    start += Math.max(1, length);
  }
  return found.map(({ meanings, isCode }) => {
    // In lower case or among other words, only a code that is no word, such as "tx", speaks for itself.
    const standsAlone = isCode
      ? BARE_CODE.test(part) && (isWholeText || meanings.some(({ level }) => level === Level.region))
      : !isSentence;
    return { meanings, needs: standsAlone ? Trust.alone : Trust.anywhere, isCode };
  });
}

function longestName(keys: string[], start: number): { length: number; meanings: Meaning[] } {
  for (let length = Math.min(LONGEST_NAME, keys.length - start); length > 0; length--) {
    const meanings = meaningsOf(keys.slice(start, start + length).join(" "));
    if (meanings.length > 0) return { length, meanings };
  }
  return { length: 0, meanings: [] };
}

/** The country of the text's flag emoji, when there is just one. */
export function flaggedCountry(text: string): Meaning | undefined {
  const letter = (character: string) => String.fromCharCode((character.codePointAt(0) ?? 0) - FIRST_FLAG_LETTER + 65);
  const codes = new Set(text.match(FLAGS)?.map((flag) => [...flag].map(letter).join("")));
  const countries = [...codes].map(countryOfCode).filter((country) => country !== undefined);
  return countries.length === 1 ? countries[0] : undefined;
}

export function countryOfCode(code: string): Meaning | undefined {
  return meaningsOf(codeKey(code)).find(({ level }) => level === Level.country);
}

/** A mention that can confirm another, and says nothing by itself. */
export function hint(meaning: Meaning): Mention {
  return { meanings: [meaning], needs: NEVER };
}
