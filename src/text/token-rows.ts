/** Many texts as tokens, each distinct token stored once. Text `r` is `ids[offsets[r]]` up to `ids[offsets[r + 1]]`. */
export interface TokenRows {
  /** Distinct tokens in order of first use. */
  vocabulary: string[];
  offsets: Int32Array;
  ids: Int32Array;
}
