// Fails when a folder of src/ imports from its own floor or a higher one. See docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const FLOORS = [
  ["base"],
  ["math"],
  ["text", "io"],
  ["tensor", "search", "evaluation", "findings", "collect"],
  ["encoders"],
  ["features", "report"],
  ["models"],
  ["scoring"],
  ["training"],
  ["server", "web"],
  ["commands.ts"],
  ["index.ts"],
  ["cli"],
];
const RELATIVE_IMPORT = /(?:from|import)\s*\(?\s*["'`](\.[^"'`]+)["'`]/g;

const root = process.argv[2] ?? "src";
const ownerOf = (path) => path.split(sep)[0];
const floorOf = (owner) => FLOORS.findIndex((floor) => floor.includes(owner));

const faults = [];
for (const path of readdirSync(root, { recursive: true })) {
  if (!/\.tsx?$/.test(path) || path.endsWith(".test.ts")) continue;
  const owner = ownerOf(path);
  if (floorOf(owner) < 0) faults.push(`${path}: ${owner} has no floor`);
  for (const [, specifier] of readFileSync(join(root, path), "utf8").matchAll(RELATIVE_IMPORT)) {
    const target = ownerOf(join(dirname(path), specifier));
    if (target !== owner && floorOf(target) >= floorOf(owner)) faults.push(`${path}: may not import from ${target}`);
  }
}
console.log(faults.length ? faults.join("\n") : "Imports follow the floors.");
process.exitCode = faults.length ? 1 : 0;
