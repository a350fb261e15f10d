import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openFrozen } from "../../src/encoders/frozen.ts";
import { openPretrained } from "../../src/encoders/pretrained.ts";
import { sequenceRows } from "../../src/tensor/batches.ts";
import { ROOT } from "./command.ts";

export const encoderFixture = (...path) => join(ROOT, "test/fixtures/encoders", ...path);

export const largestGap = (ours, theirs) => Math.max(...Array.from(theirs, (value, at) => Math.abs(ours[at] - value)));

/** Runs one padded batch, and compares it with what scripts/reference/encoders.py stored. Returns the largest gaps. */
export async function expectPyTorchParity(name, fixture) {
  const { texts, ids, stride, states, logits } = JSON.parse(readFileSync(encoderFixture(fixture), "utf8"));
  const encoder = await openPretrained(name);
  const windows = encoder.subwords.windows(texts, encoder.config.window);
  expect([...windows.ids]).toEqual(ids.flat());
  const outputOf = async (output) => {
    const program = await openFrozen(encoder, output, { threads: 1 });
    const [values] = await program.run(sequenceRows(windows).feed(Int32Array.from(texts.keys())));
    await program.release();
    return values;
  };
  const hidden = await outputOf("last_hidden_state");
  const ours = states.flatMap((row, text) =>
    row.map((_, at) => hidden[(text * hidden.length) / texts.length + at * stride]),
  );
  const gaps = {
    states: largestGap(ours, states.flat()),
    logits: logits ? largestGap(await outputOf("logits"), logits) : 0,
  };
  expect(gaps.states).toBeLessThan(1e-3);
  expect(gaps.logits).toBeLessThan(1e-3);
  return gaps;
}
