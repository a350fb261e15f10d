import { describe, expect, it } from "vitest";
import { decodeModelFile, encodeModelFile } from "./model-file.ts";

const content = {
  name: "é",
  nested: [{ bytes: Int8Array.of(-1, 2, 3), weights: Float64Array.of(0.5, -Infinity).subarray(1) }],
};
const file = () => encodeModelFile(content);

describe("the model file", () => {
  it("keeps JSON values and typed arrays, wherever its bytes lie in memory", () => {
    expect(decodeModelFile(file(), "m.tm")).toEqual(content);
    expect(decodeModelFile(Buffer.concat([Buffer.of(0), file()]).subarray(1), "m.tm")).toEqual(content);
  });

  it("refuses every change of one byte, and every cut", () => {
    for (let at = 0; at < file().length; at++) {
      const damaged = file();
      damaged[at] ^= 0x10;
      expect(() => decodeModelFile(damaged, "m.tm")).toThrow(/^m.tm /);
      expect(() => decodeModelFile(file().subarray(0, at), "m.tm")).toThrow(/^m.tm /);
    }
  });

  it("asks for an upgrade when the format is newer", () => {
    const newer = file();
    newer.writeUInt32LE(3, 8);
    expect(() => decodeModelFile(newer, "m.tm")).toThrow(/Upgrade Tonemill/);
  });
});
