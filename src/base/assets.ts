// The files that the one-text functions need. `tonemill/core` is built with a twin of this module that holds their
// bytes, with one function a file so that a bundler keeps only those in use. See scripts/build-core.mjs.
import { readFileSync } from "node:fs";
import { packageFile } from "./package.ts";

const read = (name: string): Uint8Array<ArrayBuffer> => readFileSync(packageFile(`assets/${name}`));

export const kernelFile = () => read("kernel.wasm");
export const wordsFile = () => read("words.tm");
export const languagesFile = () => read("languages.tm");
export const sentimentFile = () => read("sentiment.tm");
export const emotionsFile = () => read("emotions.tm");
export const aspectsFile = () => read("aspects.tm");

/** The sentiment model of a language other than English. `tonemill/core` has only those that it was given. */
export const languageFile = (code: string): Uint8Array | undefined => read(`sentiment/${code}.tm`);
