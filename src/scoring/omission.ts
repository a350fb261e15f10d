import type { WordWeight } from "../models/contract.ts";
import { scan } from "../text/scanner.ts";
import type { Scorer } from "./scorer.ts";

// Each word costs one more text to score.
const MOST_WORDS = { light: 400, native: 40 };

/** Weighs a text's first words for any model, by how much support its label loses when each is left out. */
export async function explainByOmission(scorer: Scorer, text: string): Promise<WordWeight[]> {
  const tokens = scan(text);
  const count = Math.min(tokens.count, MOST_WORDS[scorer.native ? "native" : "light"]);
  const spans = Array.from({ length: count }, (_, token) => ({ start: tokens.starts[token], end: tokens.ends[token] }));
  const { labels, values } = await scorer.score([
    text,
    ...spans.map(({ start, end }) => text.slice(0, start) + text.slice(end)),
  ]);
  const [label] = labels;
  if (label < 0) return [];
  const { classes, output } = scorer.info;
  const support = (row: number) => {
    if (labels[row] < 0) return 0;
    if (output !== "score") return values[row * classes.length + label];
    return classes[label] === "neutral" ? -Math.abs(values[row]) : Math.sign(values[0]) * values[row];
  };
  return spans.map(({ start, end }, at) => ({
    word: text.slice(start, end),
    start,
    end,
    weight: support(0) - support(at + 1),
  }));
}
