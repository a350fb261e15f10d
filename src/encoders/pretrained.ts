import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { InputError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import type { OnProgress } from "../base/progress.ts";
import { bertName, type EncoderConfig, readConfig } from "./config.ts";
import { hashFile } from "./file-bytes.ts";
import { type ModelFiles, missingFile, openFiles } from "./files.ts";
import { openPyTorchFile } from "./pytorch-file.ts";
import { openSafetensors, type WeightFile } from "./safetensors.ts";
import { Subwords } from "./subwords.ts";
import { readTokenizer } from "./tokenizer-files.ts";

export const DEFAULT_ENCODER = "hf:sentence-transformers/all-MiniLM-L6-v2";

const ONNX_FILES = ["onnx/model.onnx", "model.onnx"];
const WEIGHT_FILES = ["model.safetensors", ...ONNX_FILES, "pytorch_model.bin"];

/** How a model file refers to an encoder. */
export interface EncoderReference {
  name: string;
  /** The SHA-256 of its weights' file. */
  hash: string;
}

export interface Pretrained {
  files: ModelFiles;
  config: EncoderConfig;
  subwords: Subwords;
  /** The path of the graph, when the model comes as ONNX. It can then be run, but has no weights to read. */
  onnx?: string;
  /** A fresh copy of a weight, by its name in BERT. */
  read(name: string): Float32Array;
  readRow?: WeightFile["readRow"];
  reference(): Promise<EncoderReference>;
}

function weightReader(path: string): Pick<Pretrained, "read" | "readRow"> {
  const { names, read, readRow } = path.endsWith(".bin") ? openPyTorchFile(path) : openSafetensors(path);
  const byBertName = new Map(names.map((name) => [bertName(name), name]));
  const stored = (name: string) => {
    const found = byBertName.get(name);
    if (!found) throw new InputError(`${path} lacks the weight ${name}, which its config.json calls for.`);
    return found;
  };
  return { read: (name) => read(stored(name)), readRow: readRow && ((name, ...row) => readRow(stored(name), ...row)) };
}

/**
 * Opens `hf:owner/name` or a folder, or the very encoder that a model was trained with.
 * `accept` may refuse it by its config before the weights are downloaded.
 */
export async function openPretrained(
  wanted: string | EncoderReference,
  { onProgress, accept }: { onProgress?: OnProgress; accept?(config: EncoderConfig): void } = {},
): Promise<Pretrained> {
  if (typeof wanted !== "string" && isAbsolute(wanted.name) && !existsSync(wanted.name)) {
    throw new InputError(`This model needs the encoder it was trained on, in ${wanted.name}. Put that folder back.`);
  }
  const files = await openFiles(typeof wanted === "string" ? wanted : wanted.name, onProgress);
  const config = await readConfig(files);
  accept?.(config);
  const subwords = new Subwords(await readTokenizer(files));
  const path = await files.find(...(config.onlyAsOnnx ? ONNX_FILES : WEIGHT_FILES));
  if (!path) {
    throw config.onlyAsOnnx
      ? missingFile(files, "model.onnx", `It needs one, because ${config.onlyAsOnnx}.`)
      : missingFile(files, "model.safetensors, model.onnx or pytorch_model.bin", "Save its weights as one such file.");
  }
  const hash = once(() => hashFile(path));
  if (typeof wanted !== "string" && (await hash()) !== wanted.hash) {
    throw new InputError(`${path} has changed since this model was trained on it. Restore the file, or train again.`);
  }
  const onnx = path.endsWith(".onnx") ? path : undefined;
  const refuse = () => {
    throw new InputError(
      `${files.name} runs as ONNX, which cannot be fine-tuned. Choose a BERT or RoBERTa with model.safetensors.`,
    );
  };
  const reference = async () => ({ name: files.exactName, hash: await hash() });
  return { files, config, subwords, onnx, ...(onnx ? { read: refuse } : weightReader(path)), reference };
}
