import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { ROOT } from "../../test/support/command.ts";

it.each([1, 10, 100, 400])("decodes while the report's libraries are loading, %i turns in", (turns) => {
  const script = `import { tokenize } from "tonemill";
    import { setImmediate } from "node:timers/promises";
    import("entities/decode"), import("linkedom");
    for (let turn = 0; turn < ${turns}; turn++) await setImmediate();
    console.log(tokenize("caf&eacute;")[0]);`;
  const run = spawnSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: ROOT, encoding: "utf8" });
  expect([run.stdout, run.stderr]).toEqual(["café\n", ""]);
});
