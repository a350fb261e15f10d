import { POLARITIES } from "../../../src/base/polarity.ts";
import { Random } from "../../../src/math/random.ts";
import type { Example } from "../corpus.ts";
import { PATTERNS } from "./patterns.ts";
import { SLOTS } from "./slots.ts";
import { TERSE_PATTERNS } from "./terse.ts";

/** A list of choices with no list inside it. */
const INNERMOST = /\[([^[\]]*)\]/;
const SLOT = /\{(\w+)\}/;

export function expand(pattern: string, random: Random, slots = SLOTS): string {
  const chosen = INNERMOST.test(pattern)
    ? pattern.replace(INNERMOST, (_, choices: string) => random.pick(choices.split("|")))
    : pattern.replace(SLOT, (_, slot: string) => random.pick(slots[slot]));
  return chosen === pattern ? pattern.trim() : expand(chosen, random, slots);
}

/** Endings vary, or the model would learn that a full stop marks a generated text. */
function asTyped(text: string, random: Random): string {
  const ending = /[\p{L}\d]$/u.test(text) ? random.pick([".", ".", ".", "", "", "!"]) : "";
  return text[0].toUpperCase() + text.slice(1) + ending;
}

export function generatedExamples(slots = SLOTS, seed = 1): Example[] {
  const random = new Random(seed);
  return POLARITIES.flatMap((polarity, label) =>
    [...PATTERNS[polarity], ...TERSE_PATTERNS[polarity]].flatMap(([count, pattern]) =>
      Array.from({ length: count }, () => ({
        text: asTyped(expand(pattern, random, slots), random),
        label,
        source: "generated",
      })),
    ),
  );
}
