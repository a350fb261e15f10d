/** What a summary needs to know of one text column's themes. */
export interface LearnedThemes {
  source: "found" | "codebook";
  themes: { name: string; description: string; keywords: string[]; examples: string[] }[];
  /** For each theme, its most typical sentences, word for word. */
  typical: string[][];
  /** The class of each of those sentences, and how sure the model is of it. */
  typicalScores?: { label: number; confidence: number }[][];
  /** For each theme, phrases that mark its negative sentences. */
  complaints?: string[][];
  encoder: string;
  /** The texts that the encoder read. A fast model, which agreed with it on a share `agreement`, gave the rest theirs. */
  sampled: number;
  agreement?: number;
  notes: string[];
}
