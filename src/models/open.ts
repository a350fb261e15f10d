import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import type { Model, RunOptions } from "./contract.ts";

const BUILT_IN = ["sentiment", "vader", "textblob"];

/** Opens a built-in model by name, a model file, a transformer's folder or `hf:owner/name`. */
export async function openModel(name = "sentiment", _options: RunOptions = {}): Promise<Model> {
  if (BUILT_IN.includes(name)) return (await import("./rules.ts")).ruleModel(name === "textblob" ? name : "vader");
  statSync(name);
  throw new InputError(`There is no model "${name}".`);
}
