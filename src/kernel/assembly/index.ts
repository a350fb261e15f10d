// What the kernel offers. ../exports.ts gives the same list its TypeScript types.

import { List } from "./list";
import { reservePositions } from "./reader";
import { reserveText } from "./text";
import { reserveTokens } from "./tokens";

export {
  featureCount,
  featureHashes,
  featureValues,
  openWeights,
  scoreFeatures,
  vectorCount,
  vectorValues,
  vectorWords,
} from "./aspect-features";
export { describeTerm } from "./aspect-polarity";
export { openLexicon, readSentence, sentence, useSentence } from "./aspect-reading";
export { describeToken, scoreTags } from "./aspect-terms";
export { numberCells } from "./cells";
export { beginCsv, cellCount, innerLines, linesPassed, nextRow, readOrdinaryRows, readRow, stoppedAt } from "./csv";
export { openForest, sumLeaves } from "./forest";
export { findFormulaRow } from "./formulas";
export { findMembers } from "./json";
export { identifyTexts, languages, languagesPresent, openIdentifier } from "./language";
export { openNetwork, writeLogits } from "./network";
export { addProduct } from "./product";
export { openWordTable, read, readLength, rows, scopes } from "./reader";
export { hashRows, scanRows, scanText } from "./rows";
export { classifyTexts, hasContent, labels, leaveUnscored, probabilities, writeLogitsOfTexts } from "./scoring";
export { sentenceEnd } from "./sentences";
export { decode, hashText } from "./text";
export { tokenize, tokenizeCleaned } from "./tokenizer";
export { clearTokens, codeStarts, codes, ends, hashes, hasRoom, kinds, starts, textStarts } from "./tokens";
export { bestTags } from "./viterbi";
export { clearVocabulary, numberTokens } from "./vocabulary";
export { output, writeRows } from "./writer";

export function allocate(bytes: i32): List<u8> {
  return List.make<u8>(bytes);
}

export function release(list: List<u8>): void {
  list.release();
}

/** Frees what one of the `open` functions returned. */
export function close(opened: usize): void {
  heap.free(opened);
}

/** Makes room for a text of this many UTF-16 code units, and forgets those in hand. */
export function reserve(units: i32): void {
  reserveText(units);
  reserveTokens(units);
  reservePositions(units);
}
