import { statSync } from "node:fs";
import { type ErrorCode, InputError } from "../../base/errors.ts";
import { readModelFile } from "../../base/model-file.ts";
import { packageFile } from "../../base/package.ts";
import type { ModelCard } from "../contract.ts";

/** Raise it when a change to the features or the network would misread stored weights, and keep the old reading. */
export const ASPECTS_VERSION = 1;
export const BUILT_IN_FILE = "assets/aspects.tm";

/** What the file of an aspect model holds. */
export interface AspectContent<State = unknown> {
  aspectsVersion: number;
  recipe: { name: string; model: { family: string } };
  classes: string[];
  card: ModelCard;
  state: State;
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export function isAspectFile(path: string): boolean {
  return isFile(path) && "aspectsVersion" in readModelFile<object>(path);
}

/** Without a path, the built-in model. */
export function readAspectFile<State>(path = packageFile(BUILT_IN_FILE)): AspectContent<State> {
  const refusal = (cause: string, code: ErrorCode) =>
    new InputError(
      (option) =>
        `${cause} Name a file that train made from aspect data, or give ${option("aspects", true)} last and alone for the built-in model.`,
      { code, option: "aspects" },
    );
  if (!isFile(path)) throw refusal(`There is no aspect model "${path}".`, "not_found");
  const content = readModelFile<AspectContent<State>>(path);
  if (!content.aspectsVersion) throw refusal(`${path} labels whole texts, and finds no aspects.`, "wrong_option");
  if (content.aspectsVersion > ASPECTS_VERSION)
    throw new InputError(`${path} was made by a later Tonemill. Upgrade Tonemill to open it.`);
  return content;
}
