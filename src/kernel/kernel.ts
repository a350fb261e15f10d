// The vector kernel: one WebAssembly instance a thread, compiled from assembly/. It holds one text at a time.
import { kernelFile } from "../base/assets.ts";
import type { Exports, Host } from "./exports.ts";

/** The tokenizer fills this in, since what answers lives on a higher floor. */
export const host = {} as Host;

const imports: Host = {
  describeCharacter: (codePoint) => host.describeCharacter(codePoint),
  respell: (start, end, steps) => host.respell(start, end, steps),
  wordRarities: () => host.wordRarities(),
};

export const kernel = new WebAssembly.Instance(new WebAssembly.Module(kernelFile()), { host: { ...imports } })
  .exports as unknown as Exports;
