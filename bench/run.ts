// npm run bench -- --data DIR [--repeats N] [SUITE...]
import { mkdirSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { dataFolder } from "../scripts/data-sets.ts";
import { DEV_CACHE } from "../scripts/python.ts";
import { unknownChoice } from "../src/base/errors.ts";
import type { Bench } from "./harness.ts";

/** Each of these takes minutes. */
const ONLY_WHEN_NAMED = ["aspects-lcf", "cascade", "hybrids", "interfaces", "spark", "themes-scale", "twins-full"];

const { values, positionals } = parseArgs({
  options: { data: { type: "string" }, repeats: { type: "string", default: "3" } },
  allowPositionals: true,
});
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const scratch = join(DEV_CACHE, "bench");
mkdirSync(scratch, { recursive: true });

const cell = (value: string | number) =>
  typeof value === "number"
    ? value.toLocaleString("en", { maximumSignificantDigits: Number.isInteger(value) ? 21 : 3 })
    : value;

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const suite of positionals.length ? positionals : suites.filter((name) => !ONLY_WHEN_NAMED.includes(name))) {
  if (!suites.includes(suite)) throw unknownChoice("suite", suite, suites);
  console.log(`\n## ${suite}`);
  let header = "";
  const record: Bench["record"] = (row) => {
    const names = Object.keys(row);
    if (header !== names.join(" | ")) {
      header = names.join(" | ");
      console.log(`\n| ${header} |\n|${"---|".repeat(names.length)}`);
    }
    console.log(`| ${Object.values(row).map(cell).join(" | ")} |`);
  };
  const { run } = await import(`./suites/${suite}.ts`);
  await run({ data: dataFolder(values.data), scratch, repeats: Number(values.repeats), record } satisfies Bench);
}
