import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { buildCommand, bundledLibraries, oneInputError } from "./build-command.mjs";
import { buildCore } from "./build-core.mjs";
import { buildKernel } from "./build-kernel.mjs";

const sources = readdirSync("src", { recursive: true }).map((path) => join("src", path));
const entries = (pattern) =>
  sources
    .filter((path) => pattern.test(path))
    .map((path) => ({ in: path, out: basename(path).replace(/\.tsx?$/, "") }));

await buildKernel();
rmSync("dist", { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: [
      { in: "src/index.ts", out: "index" },
      { in: "src/on-demand.ts", out: "on-demand" },
      { in: "src/cli/main.ts", out: "cli" },
      ...entries(/\.worker\.ts$/),
    ],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    // Bundling turns `const` into `var`, which V8 must load on every use. This puts the numbers in their place.
    minifySyntax: true,
    splitting: true,
    metafile: true,
    plugins: [oneInputError, bundledLibraries],
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    loader: { ".css": "text" },
    logLevel: "error",
  }),
  build({
    entryPoints: entries(/\.browser\.tsx?$/),
    outdir: "dist/browser",
    bundle: true,
    minify: true,
    target: "es2022",
    logLevel: "error",
  }),
  buildCore(),
]);
writeFileSync("dist/on-demand.cjs", 'module.exports = import("./on-demand.js");\n');
await buildCommand(metafile);
