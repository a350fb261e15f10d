import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import * as library from "../src/index.ts";
import { ROOT, tonemill } from "./support/command.ts";
import { blocks, pages, read } from "./support/manual.ts";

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

describe("the public API", () => {
  const sources = readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => read(join("src", file)));

  it.each(Object.keys(library))("%s is in the manual, and has a comment with an example", (name) => {
    expect(read("docs/library.md")).toMatch(new RegExp(`[\`{,] ?${name}\\b`));
    const example = new RegExp(`@example(?:(?!\\*/).)*\\*/\nexport (?:async )?(?:function|class) ${name}\\b`, "s");
    expect(sources.some((source) => example.test(source))).toBe(true);
  });
});
