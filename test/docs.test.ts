import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { ROOT, scratchFolder, tonemill } from "./support/command.ts";

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((file) => file.endsWith(".md"));
const pages = ["README.md", ...docs.map((file) => join("docs", file))];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);
const commandsIn = (page) =>
  blocks(page, "sh").flatMap(
    (code) => code.replaceAll("\\\n", "").match(/(?<=^|\| |npx )tonemill [a-z][^|#>\n]*/gm) ?? [],
  );

describe.each(pages)("%s", (page) => {
  it("links only to files that exist", () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });
});

it("shows only flags that the commands have", () => {
  const lines = pages.flatMap(commandsIn);
  const names = new Set(lines.map((line) => line.split(" ")[1]));
  const helps = new Map([...names].map((name) => [name, tonemill([name, "--help"]).stdout]));
  const unknown = lines.filter((line) => {
    const flags = line.split(" -- ")[0].match(/(?<= )--[a-z-]+/g) ?? [];
    return flags.some((flag) => !helps.get(line.split(" ")[1]).includes(flag));
  });
  expect([lines.length > 20, unknown]).toEqual([true, []]);
});

describe("the examples", () => {
  const cwd = scratchFolder();
  beforeAll(() => {
    cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(ROOT, join(cwd, "node_modules/tonemill"), "junction");
  });

  it.each(["README.md", "docs/library.md"].flatMap((page) => blocks(page, "js")))("run as JavaScript: %#", (code) => {
    const run = spawnSync(process.execPath, ["--input-type=module", "--eval", code], { cwd, encoding: "utf8" });
    expect([run.stderr, run.status]).toEqual(["", 0]);
  });

  it.each(commandsIn("README.md").filter((line) => line.includes(" examples/")))("run as commands: %s", (line) => {
    const run = tonemill(line.trim().split(/ +/).slice(1), { cwd });
    expect(run.status, run.stderr).toBe(0);
  });
});
