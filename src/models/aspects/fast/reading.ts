// A text as sentences of tokens, read by the kernel's aspect-reading.ts.
import {
  CONTRASTS,
  FIRST_WORD,
  JOINS,
  LONGEST_SENTENCE,
  NEGATES,
  PAUSES,
  STOPS,
  TOKEN_FIELDS,
  UNDOES_NEGATION,
  WORD_FIELDS,
} from "../../../kernel/constants.ts";
import { kernel } from "../../../kernel/kernel.ts";
import { freeWith, listAt, upload } from "../../../kernel/memory.ts";
import { buildHashTable } from "../../../math/hash-table.ts";
import { hashToken } from "../../../text/hash.ts";
import { scan } from "../../../text/scanner.ts";
import type { Stretch } from "../spans.ts";
import { FIELD, type Lexicon, NO_LEXICON, wordRecords } from "./lexicon.ts";

export interface Token extends Stretch {
  hash: number;
  /** Hashes of its first five and last three letters. */
  prefix: number;
  suffix: number;
  /** Its kind, and whether a hyphen joins it to the token before. */
  shape: number;
  /** Its number among the words of a `SentenceReader`. */
  word: number;
  negated: boolean;
  /** How strongly the sentence has been parted up to here: the difference between two tokens says how apart they are. */
  partings: number;
}

/** Stored models depend on these. */
const CUES = [
  [NEGATES, "no not nor never neither cannot without nothing none nobody hardly barely"],
  [NEGATES, "dont doesnt didnt isnt wasnt arent werent cant wont wouldnt couldnt"],
  // "Not only" and "not just" deny nothing.
  [UNDOES_NEGATION, "only just"],
  [JOINS, "and or because so when which as that if with"],
  [PAUSES, ", ( ) - : &"],
  [STOPS, "; … . ! ?"],
  [CONTRASTS, "but however although though yet whereas while except despite unlike"],
] as const;

const sentence = listAt(Int32Array, kernel.sentence, LONGEST_SENTENCE * TOKEN_FIELDS);

export class SentenceReader {
  private readonly words: Int32Array;
  private readonly opened: number;

  constructor(readonly lexicon: Lexicon) {
    this.words = wordRecords(lexicon);
    const index = buildHashTable(Array.from(lexicon.hashes, (hash, row) => [hash, FIRST_WORD + row] as const));
    const cues = buildHashTable(
      CUES.flatMap(([cue, words]) => words.split(" ").map((word) => [hashToken(word), cue] as const)),
    );
    const lists = [index, this.words, lexicon.vectors, cues].map(upload);
    this.opened = kernel.openLexicon(lists[0], lists[1], lists[2], lists[3]);
    freeWith(this, this.opened, lists);
  }

  /** Has the kernel hold the sentence that starts with this token of the text scanned last. Returns its length. */
  read(first: number): number {
    return kernel.readSentence(this.opened, first);
  }

  sentencesOf(text: string): Token[][] {
    const { count, starts, ends } = scan(text);
    const sentences: Token[][] = [];
    for (let first = 0; first < count; first += sentences[sentences.length - 1].length) {
      const tokenAt = (_: unknown, at: number): Token => {
        const [hash, prefix, suffix, shape, word, negated, partings] = sentence().subarray(at * TOKEN_FIELDS);
        const [start, end] = [starts[first + at], ends[first + at]];
        return { start, end, hash, prefix, suffix, shape, word, negated: negated === 1, partings };
      };
      sentences.push(Array.from({ length: this.read(first) }, tokenAt));
    }
    return sentences;
  }

  /** Has the kernel hold a sentence that `sentencesOf` gave, perhaps with changes. */
  hold(tokens: readonly Token[]): void {
    tokens.forEach(({ hash, prefix, suffix, shape, word, negated, partings }, at) => {
      sentence().set([hash, prefix, suffix, shape, word, Number(negated), partings], at * TOKEN_FIELDS);
    });
    kernel.useSentence(this.opened, tokens.length);
  }

  partOf({ word }: Token): number {
    return this.words[word * WORD_FIELDS + FIELD.part];
  }

  isFiller({ word }: Token): boolean {
    return this.words[word * WORD_FIELDS + FIELD.isFiller] === 1;
  }
}

let withoutWords: SentenceReader | undefined;

/** For building a lexicon, when no word is known yet. */
export function readSentences(text: string): Token[][] {
  withoutWords ??= new SentenceReader(NO_LEXICON);
  return withoutWords.sentencesOf(text);
}
