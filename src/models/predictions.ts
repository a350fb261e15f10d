import { argmax } from "../math/probability.ts";
import { EMPTY, type ModelInfo, type Predictions } from "./contract.ts";

const VISIBLE = /[^\s\p{Cf}]/u;

export function isBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  return !((first > 32 && first < 127) || VISIBLE.test(text));
}

/** `given` holds the probabilities of the texts that are not blank. */
export function predictionsOf(
  { info, alwaysLabelled }: { info: ModelInfo; alwaysLabelled?: boolean },
  texts: readonly string[],
  given: Float32Array,
): Predictions {
  const width = info.classes.length;
  const noneBlank = given.length === texts.length * width;
  const values = noneBlank ? given : new Float32Array(texts.length * width);
  const labels = new Int32Array(texts.length).fill(EMPTY);
  for (let row = 0, next = 0; row < texts.length; row++) {
    if (!noneBlank && isBlank(texts[row])) continue;
    if (!noneBlank) values.set(given.subarray(next * width, ++next * width), row * width);
    labels[row] = argmax(values, row * width, width);
  }
  if (info.output !== "multi-label") return { labels, values };
  const labelSets = Array.from(labels, (strongest, row) => {
    const chance = (label: number) => values[row * width + label];
    return [...info.classes.keys()]
      .filter((label) => chance(label) >= 0.5 || (alwaysLabelled && label === strongest))
      .sort((a, b) => chance(b) - chance(a));
  });
  return { labels, values, labelSets };
}
