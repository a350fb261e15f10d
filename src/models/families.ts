import { unknownChoice } from "../base/errors.ts";
import type { Family } from "./family.ts";

const FAMILIES = [
  "bayes",
  "ngram-lm",
  "linear",
  "forest",
  "boosted",
  "ensemble",
  "kelm",
  "network",
  "finetune",
  "fast",
  "birnn",
  "frnn",
  "rmdl",
];

/** Families load on first use, so that a light model never pays for a heavy one. */
export async function loadFamily(name: string): Promise<Family> {
  if (!FAMILIES.includes(name)) throw unknownChoice("model family", name, FAMILIES);
  return (await import(`./${name}/family.ts`)).family;
}
