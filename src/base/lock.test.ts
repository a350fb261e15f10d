import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { takeLock } from "./lock.ts";

const folder = scratchFolder();

test("a lock has one holder, and leaves nothing behind, also where release 0.1 left its own", () => {
  const path = join(folder, "one.lock");
  writeFileSync(path, "12345");
  const release = takeLock(path, "It");
  expect(() => takeLock(path, "It")).toThrow(expect.objectContaining({ code: "in_use" }));
  release();
  expect(readdirSync(folder)).toEqual([]);
});

test("a holder that is too busy to refresh its lock keeps it, and a killed one does not", async () => {
  const path = join(folder, "busy.lock");
  const holder = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  writeFileSync(path, `${holder.pid} ${hostname()}`);
  mkdirSync(`${path}.d`);
  const aMinuteAgo = new Date(Date.now() - 60_000);
  utimesSync(`${path}.d`, aMinuteAgo, aMinuteAgo);
  expect(() => takeLock(path, "It")).toThrow(`in use by process ${holder.pid}`);
  holder.kill("SIGKILL");
  await once(holder, "close");
  takeLock(path, "It")();
});
