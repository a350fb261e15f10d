import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by name, not relative to this file, so that shipped files are still found from inside a user's bundle.
const manifest = createRequire(import.meta.url ?? __filename).resolve("tonemill/package.json");

/** Loads a dependency synchronously on first use, keeping it off the start-up path. */
export const requireDependency = createRequire(manifest);

/** The absolute path of a file that ships in the package, such as `assets/sentiment.tm`. */
export function packageFile(path: string): string {
  return join(dirname(manifest), path);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}
