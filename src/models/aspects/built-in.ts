import { once } from "../../base/once.ts";
import type { Aspect } from "../contract.ts";
import { Tagger, type TaggerState } from "./fast/tagger.ts";
import { readAspectFile } from "./file.ts";

const builtIn = once(() => {
  const { state, classes } = readAspectFile<TaggerState>();
  return new Tagger(state, classes);
});

/**
 * The things that an English text gives an opinion on, each with its place in the text and its own polarity.
 *
 * @example
 * aspects("Sharp screen, hopeless battery");
 * // [{ term: "screen", start: 6, end: 12, label: "positive" }, { term: "battery", start: 23, end: 30, label: "negative" }]
 */
export function aspects(text: string): Aspect[] {
  return builtIn().find(text);
}
