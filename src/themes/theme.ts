/** A row of a codebook. Rows of the same name are one theme. */
export interface Theme {
  name: string;
  description: string;
  /** A passage that holds one of these words or phrases always gets the theme. */
  keywords: string[];
  examples: string[];
}

export const MOST_THEMES = 300;
