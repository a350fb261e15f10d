import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { checkpointAt, fingerprintOf, removeCheckpoints } from "./checkpoint.ts";
import { encodeModelFile } from "./model-file.ts";
import { Replacement, writeWhole } from "./whole-file.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});
const platform = Object.getOwnPropertyDescriptor(process, "platform");
afterEach(() => Object.defineProperty(process, "platform", platform));

const root = scratchFolder();
const fresh = () => mkdtempSync(join(root, "case-"));
const contentsOf = (folder) => readdirSync(folder).map((name) => `${name}: ${readFileSync(join(folder, name))}`);

test.skipIf(process.platform === "win32")("a replaced file keeps its mode", async () => {
  const path = join(fresh(), "private");
  writeFileSync(path, "old");
  chmodSync(path, 0o440);
  await writeWhole(path, "new");
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o440]);
});

test("when one file cannot take its place, the others are put back", async () => {
  const folder = fresh();
  writeFileSync(join(folder, "a"), "old");
  const replacing = Replacement.run(async (files) => {
    for (const name of ["a", "b"]) await files.write(join(folder, name), "new");
    files.move(join(folder, "missing"), join(folder, "c"));
  });
  await expect(replacing).rejects.toMatchObject({ code: "ENOENT" });
  expect(contentsOf(folder)).toEqual(["a: old"]);
});

test("a folder is replaced whole", async () => {
  const [old, made] = [fresh(), fresh()];
  writeFileSync(join(old, "a"), "old");
  writeFileSync(join(made, "b"), "new");
  await Replacement.run(async (files) => files.move(made, old));
  expect(contentsOf(old)).toEqual(["b: new"]);
});

test("on Windows, a rename is tried again while another program holds the file", async () => {
  const folder = fresh();
  Object.defineProperty(process, "platform", { value: "win32" });
  for (const code of ["EPERM", "EBUSY"]) rename.mockRejectedValueOnce(Object.assign(new Error(code), { code }));
  await writeWhole(join(folder, "a"), "new");
  expect(contentsOf(folder)).toEqual(["a: new"]);
});

test("a checkpoint continues only its own run, and its removal spares other files", async () => {
  const folder = fresh();
  const [path, run] = [join(folder, "fit"), fingerprintOf({ seed: 1 }, ["a", "b"])];
  const state = { weights: Float32Array.of(1, 2) };
  checkpointAt(path, run).save(state);
  expect(checkpointAt(path, run).load()).toEqual(state);
  expect(() => checkpointAt(path, fingerprintOf({ seed: 1 }, ["ab"])).load()).toThrow(/have changed/);

  writeFileSync(join(folder, "best.tm"), encodeModelFile({ recipe: {} }));
  mkdirSync(join(folder, "notes"));
  expect(await removeCheckpoints(folder)).toBe(1);
  expect(readdirSync(folder)).toEqual(["best.tm", "notes"]);
  writeFileSync(path, "cut short");
  expect(checkpointAt(path, run).load()).toBeUndefined();
});
