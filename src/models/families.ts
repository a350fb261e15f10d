import { unknownChoice } from "../base/errors.ts";
import type { Family } from "./family.ts";

/** Families load on first use, so that a light model never pays for a heavy one. */
const FAMILIES: Record<string, () => Promise<{ family: Family }>> = {
  bayes: () => import("./bayes/family.ts"),
  birnn: () => import("./birnn/family.ts"),
  boosted: () => import("./boosted/family.ts"),
  ensemble: () => import("./ensemble/family.ts"),
  fast: () => import("./fast/family.ts"),
  finetune: () => import("./finetune/family.ts"),
  forest: () => import("./forest/family.ts"),
  frnn: () => import("./frnn/family.ts"),
  kelm: () => import("./kelm/family.ts"),
  linear: () => import("./linear/family.ts"),
  network: () => import("./network/family.ts"),
  "ngram-lm": () => import("./ngram-lm/family.ts"),
  rmdl: () => import("./rmdl/family.ts"),
};

export async function loadFamily(name: string): Promise<Family> {
  if (!Object.hasOwn(FAMILIES, name)) throw unknownChoice("model family", name, Object.keys(FAMILIES));
  return (await FAMILIES[name]()).family;
}
