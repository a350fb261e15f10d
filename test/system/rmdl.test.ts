import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder, tonemill } from "../support/command.ts";
import { labelledRows } from "../support/labelled.ts";

const scratch = scratchFolder();
const run = (...args) => tonemill([...args, "--threads", "1"], { env: { ...process.env, TONEMILL_CACHE: scratch } });

function saved(name, rows) {
  writeFileSync(join(scratch, name), rows.map((row) => JSON.stringify(row)).join("\n"));
  return join(scratch, name);
}

it("ecpa-rmdl trains on a file with MiniLM, ResNet-50 and the stand-in, and scores another", () => {
  const model = join(scratch, "rmdl.tm");
  const trained = run("train", saved("old.jsonl", labelledRows(180)), "--recipe", "ecpa-rmdl", "-o", model);
  expect(trained.status, trained.stderr).toBe(0);
  const lines = run("score", saved("new.jsonl", labelledRows(45, 2)), "--model", model).stdout.trim();
  const rows = lines.split("\n").map((line) => JSON.parse(line));
  expect(rows.filter(({ label, tm_label }) => label === tm_label).length).toBeGreaterThan(38);
});
