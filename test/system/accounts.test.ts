// Needs root, as CI has, to ask as another account.
import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/command.ts";
import { startServer } from "../support/serving.ts";

const folder = scratchFolder();
const NOBODY = 65534;

test("another account on the machine may score, but sees no study", async () => {
  const { url, ask, stop } = await startServer(["--data", folder]);
  onTestFinished(() => stop());
  const statusForNobody = (path, options = {}) => {
    const script = `process.setuid(${NOBODY});
      fetch(${JSON.stringify(url + path)}, ${JSON.stringify(options)}).then(({ status }) => console.log(status))`;
    return Number(spawnSync(process.execPath, ["-e", script], { encoding: "utf8" }).stdout);
  };
  expect((await ask("GET", "/v1/studies")).status).toBe(200);
  expect(statusForNobody("/v1/studies")).toBe(403);
  expect(statusForNobody("/v1/%73tudies")).toBe(403);
  expect(statusForNobody("/v1/score", { method: "POST", body: '{"text":"hi"}' })).toBe(200);
});
