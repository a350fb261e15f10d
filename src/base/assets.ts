// The files that the one-text functions need. `tonemill/core` is built with a twin of this module that holds their
// bytes, with one function a file so that a bundler keeps only those in use. See scripts/build-core.mjs.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { packageFile } from "./package.ts";

const read = (name: string): Uint8Array<ArrayBuffer> => readFileSync(packageFile(`assets/${name}`));

let loan = new Uint8Array();

/** For a file that goes straight into the kernel. The bytes last only until the next loan, which leaves no garbage. */
function lend(name: string): Uint8Array {
  const file = openSync(packageFile(`assets/${name}`), "r");
  try {
    const { size } = fstatSync(file);
    if (size > loan.length) loan = new Uint8Array(size);
    return loan.subarray(0, readSync(file, loan, 0, size, 0));
  } finally {
    closeSync(file);
  }
}

export const kernelFile = () => read("kernel.wasm");
export const wordsFile = () => read("words.tm");
export const languagesFile = () => lend("languages.tm");
export const sentimentFile = () => lend("sentiment.tm");
export const sentimentCardFile = () => read("sentiment-card.json");
export const emotionsFile = () => read("emotions.tm");
export const aspectsFile = () => read("aspects.tm");

/** The sentiment model of a language other than English. `tonemill/core` has only those that it was given. */
export const languageFile = (code: string): Uint8Array | undefined => lend(`sentiment/${code}.tm`);
