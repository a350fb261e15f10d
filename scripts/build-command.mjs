// Node spends over a millisecond on each ES module, and `score` reaches thirty chunks. So all that `score` needs by
// default is also built as one CommonJS file, which launcher.cjs runs. So is its worker.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const OUTPUT = "dist/tonemill.cjs";
// The chunks have a kernel of their own, so a job with another model runs on the chunks alone.
// Whatever is handed tokens, rather than a text, must share the command's.
const INLINED = [
  "src/scoring/draft.ts",
  "src/models/aspects/open.ts",
  "src/models/built-in/emotions/built-in.ts",
  "src/models/built-in/emotions/lexicon.ts",
].map((path) => resolve(path));

// Both builds hold a copy of errors.ts, and `instanceof` needs them to agree on one class.
export const oneInputError = {
  name: "one-input-error",
  setup({ onLoad }) {
    onLoad({ filter: /base[\\/]errors\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace("export class InputError", "class OwnInputError")
        .concat('export const InputError = (globalThis[Symbol.for("tonemill.InputError")] ??= OwnInputError);'),
      loader: "ts",
    }));
  },
};

// Loading zod's hundred modules would take longer than scoring a row, and the others install their code several times over.
// Bundled, only the parts in use remain.
export const bundledLibraries = {
  name: "bundled-libraries",
  setup({ onResolve }) {
    onResolve({ filter: /^(zod\/mini|jschardet|numfmt|tar)$/ }, ({ path }) => ({
      path: fileURLToPath(import.meta.resolve(path)),
      sideEffects: false,
    }));
  },
};

// Commander is one more search of node_modules, and loads child_process for subcommands of a kind that we do not have.
const bundledCommander = {
  name: "bundled-commander",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^commander$/ }, ({ path }) => ({ path: fileURLToPath(import.meta.resolve(path)) }));
    onLoad({ filter: /commander[\\/]lib[\\/]command\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("require('node:child_process')", "undefined"),
    }));
  },
};

/** `metafile` describes the build of the chunks. */
export async function buildCommand(metafile) {
  const chunks = new Map(
    Object.entries(metafile.outputs).map(([chunk, { entryPoint = "" }]) => [
      resolve(entryPoint),
      `./${posix.relative("dist", chunk)}`,
    ]),
  );
  const onlyScore = {
    name: "only-score",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        const source = join(resolveDir, path);
        return kind === "dynamic-import" && !INLINED.includes(source)
          ? { path: chunks.get(source), external: true }
          : undefined;
      });
      onLoad({ filter: /cli[\\/]commands[\\/]/ }, ({ path }) =>
        path.endsWith(`${sep}score.ts`) ? undefined : { contents: "" },
      );
    },
  };
  const settings = {
    bundle: true,
    minifySyntax: true,
    platform: "node",
    target: "node20",
    packages: "external",
    plugins: [oneInputError, bundledLibraries, bundledCommander, onlyScore],
    logLevel: "error",
  };
  const banner = { js: '"use strict";' };
  await build({ ...settings, entryPoints: ["src/scoring/score.worker.ts"], outfile: "dist/score.worker.cjs", banner });
  const { outputFiles } = await build({ ...settings, entryPoints: ["src/cli/main.ts"], write: false, banner });
  // A script that is run from bytecode cannot import, so the launcher does it.
  writeFileSync("dist/score.cjs", outputFiles[0].text.replace(/^#!.*/, "").replace(/\bimport\(/g, "importModule("));
  copyFileSync("scripts/launcher.cjs", OUTPUT);
  chmodSync(OUTPUT, 0o755);
  execFileSync(process.execPath, ["scripts/save-bytecode.cjs", "score", "examples/posts.csv"], { stdio: "pipe" });
}
