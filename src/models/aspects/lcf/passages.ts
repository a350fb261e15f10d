// Sentences as the encoder reads them, and the inputs that tell the network where terms stand.
import type { Pretrained } from "../../../encoders/pretrained.ts";
import type { Feeds } from "../../../tensor/graph.ts";
import { scan } from "../../../text/scanner.ts";
import type { Span } from "../contract.ts";
import { sentenceSpans } from "../sentences.ts";
import type { Stretch } from "../spans.ts";

/** A sentence, or as much of one as the encoder reads at once. */
export interface Passage {
  /** Which text it is from. */
  row: number;
  /** Each word with the place of its first piece. */
  words: (Stretch & { piece: number })[];
  /** In pieces, the two markers included. */
  length: number;
}

export interface Focus {
  /** `mask` hides the context beyond `radius` pieces from the term, and `weight` fades it. */
  focus: "mask" | "weight";
  radius: number;
}

const MOST_PIECES = 256;
/** Links and the like would break into dozens of pieces. */
const LONGEST_WORD = 30;

export function readPassages(texts: readonly string[], { subwords, config }: Pretrained) {
  const sentences = texts.flatMap((text, row) => {
    const tokens = scan(text);
    return sentenceSpans(text, tokens).map(({ first, end }) =>
      Array.from(tokens.starts.subarray(first, end), (start, at) => ({ row, start, end: tokens.ends[first + at] })),
    );
  });
  const spelled = sentences.map((words) =>
    words.map(({ row, start, end }) => texts[row].slice(start, Math.min(end, start + LONGEST_WORD))),
  );
  const windows = subwords.wordWindows(spelled, Math.min(MOST_PIECES, config.window));
  const { offsets, firstOf, wordOf } = windows;
  const allWords = sentences.flat();
  const passages: Passage[] = [];
  let lastWord = -1;
  for (const [sentence, [{ row }]] of sentences.entries()) {
    for (let window = firstOf[sentence]; window < firstOf[sentence + 1]; window++) {
      const owners = wordOf.subarray(offsets[window], offsets[window + 1]);
      const words: Passage["words"] = [];
      for (const [piece, word] of owners.entries()) {
        if (word > lastWord) words.push({ ...allWords[word], piece });
        lastWord = Math.max(lastWord, word);
      }
      passages.push({ row, words, length: owners.length });
    }
  }
  return { passages, windows };
}

/** How much each of a passage's pieces counts as the local context of the term in pieces `first` up to `end`. */
export function localWeights({ first, end }: Span, length: number, { focus, radius }: Focus): Float32Array {
  return new Float32Array(length).map((_, piece) => {
    const beyond = Math.max(0, Math.max(first - piece, piece - end + 1) - radius);
    return focus === "mask" ? Number(beyond === 0) : 1 - beyond / length;
  });
}

/** The polarity head's inputs for a batch padded to `length`, with a row for each term, and at least one. */
export function feedTerms(batch: readonly Passage[], terms: readonly Span[][], length: number, focus: Focus): Feeds {
  const shape = [Math.max(1, terms.flat().length), length];
  const places = new Int32Array(shape[0] * length);
  const [inPassage, inTerm, local] = [0, 1, 2].map(() => new Float32Array(places.length));
  let start = 0;
  for (const [at, { words, length: own }] of batch.entries()) {
    for (const term of terms[at]) {
      const pieces = { first: words[term.first].piece, end: words[term.end]?.piece ?? own - 1 };
      for (let piece = 0; piece < length; piece++) places[start + piece] = at * length + piece;
      inPassage.fill(1, start, start + own);
      inTerm.fill(1, start + pieces.first, start + pieces.end);
      local.set(localWeights(pieces, own, focus), start);
      start += length;
    }
  }
  return Object.fromEntries(
    Object.entries({ places, inPassage, inTerm, local }).map(([name, data]) => [name, { data, shape }]),
  );
}
