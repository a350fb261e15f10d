import type { AspectFamily } from "./contract.ts";

const LOADERS: Record<string, () => Promise<{ family: AspectFamily }>> = {
  "aspect-tagger": () => import("./fast/family.ts"),
  "lcf-atepc": () => import("./lcf/family.ts"),
};

export const isAspectFamily = (name: string) => Object.hasOwn(LOADERS, name);

/** Each loads on first use, so that the fast model never pays for the encoder. */
export async function loadAspectFamily(name: string): Promise<AspectFamily> {
  return (await LOADERS[name]()).family;
}
