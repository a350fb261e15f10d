// A text as sentences of tokens, each with what the two classifiers need to know about it.
import { hashCodes, hashToken } from "../../../text/hash.ts";
import { scan } from "../../../text/scanner.ts";
import { NEGATIONS } from "../../../text/stop-words.ts";
import { CAPITALISED, PUNCTUATION, WORD } from "../../../text/token-kinds.ts";
import { sentenceSpans } from "../sentences.ts";
import type { Stretch } from "../spans.ts";
import type { Word, WordFinder } from "./lexicon.ts";

export interface Token extends Stretch {
  hash: number;
  /** Hashes of its first five and last three letters. */
  prefix: number;
  suffix: number;
  /** Its kind, and whether a hyphen joins it to the token before. */
  shape: number;
  word: Word;
  negated: boolean;
  /** How strongly the sentence has been parted up to here: the difference between two tokens says how apart they are. */
  partings: number;
}

/** How strongly a word or mark parts a sentence. */
export const [JOIN, PAUSE, STOP, CONTRAST] = [1, 2, 4, 8];

const NEGATION_REACH = 4;
const HYPHENATED = 8;

const hashesOf = (words: string) => words.split(" ").map(hashToken);
const NEGATORS = new Set(
  hashesOf(
    `${[...NEGATIONS].join(" ")} nothing none nobody hardly barely dont doesnt didnt isnt wasnt arent werent cant wont wouldnt couldnt`,
  ),
);
/** "Not only" and "not just" deny nothing. */
const UNDOES_NEGATION = new Set(hashesOf("only just"));
const PARTINGS = new Map<number, number>([
  ...hashesOf("and or because so when which as that if with").map((hash) => [hash, JOIN] as const),
  ...hashesOf(", ( ) - : &").map((hash) => [hash, PAUSE] as const),
  ...hashesOf("; … . ! ?").map((hash) => [hash, STOP] as const),
  ...hashesOf("but however although though yet whereas while except despite unlike").map(
    (hash) => [hash, CONTRAST] as const,
  ),
]);

export function readSentences(text: string, findWord: WordFinder): Token[][] {
  const scanned = scan(text);
  const { hashes, kinds, starts, ends, codes, codeStarts } = scanned;
  return sentenceSpans(text, scanned).map(({ first, end }) => {
    const tokens: Token[] = [];
    let partings = 0;
    let negatedUntil = -1;
    for (let at = first; at < end; at++) {
      const hash = hashes[at];
      const from = codeStarts[at];
      const to = codeStarts[at + 1];
      const parting = PARTINGS.get(hash) ?? 0;
      partings += parting;
      if (parting > JOIN || kinds[at] === PUNCTUATION) negatedUntil = -1;
      if (negatedUntil === at - 1 + NEGATION_REACH && UNDOES_NEGATION.has(hash)) negatedUntil = -1;
      const kind = at === first && kinds[at] === CAPITALISED ? WORD : kinds[at];
      const isHyphenated = at > first && starts[at] - ends[at - 1] === 1 && text[ends[at - 1]] === "-";
      tokens.push({
        start: starts[at],
        end: ends[at],
        hash,
        prefix: hashCodes(codes, from, Math.min(to, from + 5)),
        suffix: hashCodes(codes, Math.max(from, to - 3), to),
        shape: kind + (isHyphenated ? HYPHENATED : 0),
        word: findWord(hash),
        negated: at <= negatedUntil,
        partings,
      });
      if (NEGATORS.has(hash)) negatedUntil = at + NEGATION_REACH;
    }
    return tokens;
  });
}
