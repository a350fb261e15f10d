import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

// Not imported, because webpack would put its own in its place.
const { createRequire } = process.getBuiltinModule("node:module");
const fromHere = createRequire(import.meta.url ?? __filename);

// Found by name, so that shipped files are still found from inside a user's bundle. webpack writes the path of the
// machine that built it into the bundle, so the program's own folder is searched too.
const manifest = fromHere.resolve("tonemill/package.json", {
  paths: [...(fromHere.resolve.paths("tonemill") ?? []).slice(0, 1), dirname(process.argv[1] ?? ".")],
});

/** Loads a dependency synchronously on first use, keeping it off the start-up path. */
export const requireDependency = createRequire(manifest);

/** The absolute path of a file that ships in the package, such as `assets/sentiment.tm`. */
export function packageFile(path: string): string {
  return join(dirname(manifest), path);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}
