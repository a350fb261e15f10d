import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { encoderFixture, expectPyTorchParity } from "../../test/support/encoder-parity.ts";
import { InputError } from "../base/errors.ts";
import { openPyTorchFile } from "./pytorch-file.ts";

const scratch = scratchFolder();
const FORMATS = ["zip", "legacy"];
const saved = (format) => encoderFixture(`tiny-bert-${format}.bin`);

function readAll(bytes) {
  const path = join(scratch, "given.bin");
  writeFileSync(path, bytes);
  const file = openPyTorchFile(path);
  return file.names.filter((name) => name.endsWith(".weight")).map(file.read);
}

it.each(FORMATS)("matches PyTorch from its %s format, with transposed weights", async (format) => {
  const folder = join(scratch, format);
  cpSync(encoderFixture("tiny-bert"), folder, { recursive: true });
  rmSync(join(folder, "model.safetensors"));
  cpSync(saved(format), join(folder, "pytorch_model.bin"));
  await expectPyTorchParity(folder, "tiny-bert/expected.json");
});

it("refuses a pickle that calls anything but a tensor's constructor", () => {
  const pickle = Buffer.from("\x80\x02cbuiltins\nprint\nX\x02\x00\x00\x00hi\x85R.", "latin1");
  expect(() => readAll(pickle)).toThrow(/holds builtins\.print, which is not a plain weight/);
});

it.each(FORMATS)("reads a spoiled %s file or says that it is spoiled", (format) => {
  const sound = readFileSync(saved(format));
  expect(() => readAll(sound.subarray(0, sound.length / 2))).toThrow(/cut short/);
  const property = fc.property(fc.nat(5000), fc.nat(255), (at, byte) => {
    try {
      readAll(Buffer.from(sound).fill(byte, at, at + 1));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
