import type { ThemeLearner } from "../scoring/prepare.ts";
import type { LearnOptions } from "../themes/learn.ts";

/** Undefined when no themes were asked for. The encoder loads only then. */
export function themeLearner(options: LearnOptions): ThemeLearner | undefined {
  if (!(options.themes ?? options.themeCount)) return undefined;
  return async (texts) => (await import("../themes/learn.ts")).learnThemes(texts, options);
}
