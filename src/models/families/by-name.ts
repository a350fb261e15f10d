import { unknownChoice } from "../../base/errors.ts";
import type { AnyFamily } from "./family.ts";

/** Families load on first use, so that a light model never pays for a heavy one. */
const FAMILIES: Record<string, () => Promise<{ family: AnyFamily }>> = {
  adapted: () => import("./hybrid/adapted/family.ts"),
  bayes: () => import("./classical/bayes/family.ts"),
  birnn: () => import("./hybrid/birnn/family.ts"),
  boosted: () => import("./classical/boosted/family.ts"),
  ensemble: () => import("./hybrid/ensemble/family.ts"),
  fast: () => import("./neural/fast/family.ts"),
  finetune: () => import("./neural/finetune/family.ts"),
  forest: () => import("./classical/forest/family.ts"),
  frnn: () => import("./hybrid/frnn/family.ts"),
  kelm: () => import("./classical/kelm/family.ts"),
  linear: () => import("./classical/linear/family.ts"),
  network: () => import("./neural/network/family.ts"),
  "ngram-lm": () => import("./classical/ngram-lm/family.ts"),
  rmdl: () => import("./hybrid/rmdl/family.ts"),
};

export const FAMILY_NAMES = Object.keys(FAMILIES);

export async function loadFamily(name: string): Promise<AnyFamily> {
  if (!Object.hasOwn(FAMILIES, name)) throw unknownChoice("model family", name, FAMILY_NAMES);
  return (await FAMILIES[name]()).family;
}
