import type { RunOptions } from "../options.ts";
import type { AspectModel } from "./contract.ts";
import { openTagger, type TaggerState } from "./fast/tagger.ts";
import { type AspectContent, readAspectFile } from "./file.ts";
import type { LcfState } from "./lcf/model.ts";

export async function restoreAspectModel({ recipe, state, classes }: AspectContent, options: RunOptions) {
  if (recipe.model.family === "lcf-atepc") {
    return (await import("./lcf/model.ts")).openLcf(state as LcfState, classes, options);
  }
  return openTagger(state as TaggerState, classes);
}

/** Opens an aspect model's file, or the built-in model. */
export async function openAspectModel(path?: string, options: RunOptions = {}): Promise<AspectModel> {
  return restoreAspectModel(readAspectFile(path), options);
}
