import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/tonemill.cjs");

/** Runs the built command, and returns `{ status, stdout, stderr }`. */
export function tonemill(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
}

/** A folder that is removed after the test file. Call it at the top level or in a `describe`. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tonemill-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
