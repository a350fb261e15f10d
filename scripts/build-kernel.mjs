// Compiles the kernel. That takes seconds, so the file ends with a digest of its sources, and is kept while they hold.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const FOLDER = "src/kernel/assembly";
const OUTPUT = "assets/kernel.wasm";
/** 64 MB, of which only the pages in use are resident. Growing detaches buffers, which slows all of V8's typed arrays. */
const INITIAL_PAGES = "1024";

/** With `checked`, the kernel traps on any read or write outside a buffer. */
export async function compileKernel({ checked = false } = {}) {
  const { main } = await import("assemblyscript/asc");
  // KERNEL_NAMES=1 keeps the functions' names, for a profiler.
  const names = process.env.KERNEL_NAMES ? ["--debug"] : [];
  const flags = checked ? [] : ["-O3", "--noAssert", "--uncheckedBehavior", "always"];
  const settings = ["--enable", "simd", "--runtime", "minimal", "--use", "abort=", "--initialMemory", INITIAL_PAGES];
  let binary;
  const { error, stderr } = await main([`${FOLDER}/index.ts`, "--outFile", OUTPUT, ...settings, ...flags, ...names], {
    // TypeScript and Biome allow no decorator on a function, so the source has it as a comment.
    readFile: (path) => (existsSync(path) ? readFileSync(path, "utf8").replaceAll("// @inline", "@inline") : null),
    writeFile: (_, bytes) => {
      binary = bytes;
    },
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return binary;
}

export async function buildKernel() {
  const sources = readdirSync(FOLDER)
    .sort()
    .map((name) => `${FOLDER}/${name}`);
  const hash = createHash("sha256").update(process.env.KERNEL_NAMES ?? "");
  for (const path of [...sources, "src/kernel/constants.ts", fileURLToPath(import.meta.url)])
    hash.update(readFileSync(path));
  const digest = Buffer.from(hash.digest("hex"));
  // A custom section, whose name is the digest.
  const stamp = Buffer.concat([Buffer.of(0, digest.length + 1, digest.length), digest]);
  if (existsSync(OUTPUT) && readFileSync(OUTPUT).subarray(-stamp.length).equals(stamp)) return;
  writeFileSync(OUTPUT, Buffer.concat([await compileKernel(), stamp]));
}
