import { aspectsFile } from "../../base/assets.ts";
import { parseModelFile } from "../../base/model-layout.ts";
import type { Aspect } from "../contract.ts";
import { Tagger, type TaggerState } from "./fast/tagger.ts";
import type { AspectContent } from "./file.ts";

let builtIn: Tagger | undefined;

function openBuiltIn(): Tagger {
  const { state, classes } = parseModelFile<AspectContent<TaggerState>>(aspectsFile());
  return new Tagger(state, classes);
}

/**
 * The things that an English text gives an opinion on, each with its place in the text and its own polarity.
 *
 * @example
 * aspects("Sharp screen, hopeless battery");
 * // [{ term: "screen", start: 6, end: 12, label: "positive" }, { term: "battery", start: 23, end: 30, label: "negative" }]
 */
export function aspects(text: string): Aspect[] {
  builtIn ??= openBuiltIn();
  return builtIn.find(text);
}
