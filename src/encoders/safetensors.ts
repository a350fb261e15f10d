// The safetensors format: the header's length, a JSON header, then each tensor's bytes.
import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { readBytes } from "./file-bytes.ts";

export interface WeightFile {
  names: string[];
  /** Reads from the file each time, so the caller owns the result and nothing is held twice. */
  read(name: string): Float32Array;
  /** One of a matrix's `rows`, where the format allows it. */
  readRow?(name: string, row: number, rows: number): Float32Array;
}

interface Entry {
  dtype: string;
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100e6;

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const size = exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  return bits & 0x8000 ? -size : size;
}

const DECODERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => new Float32Array(new Uint16Array(bytes)).map(halfToFloat),
  BF16: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
};

export const damagedWeights = (path: string, cause?: unknown) =>
  new InputError(`${path} is damaged, cut short or a Git LFS pointer. Delete it and fetch it again.`, { cause });

export function decodeFloats(path: string, name: string, type: string, bytes: ArrayBuffer): Float32Array {
  if (Object.hasOwn(DECODERS, type)) return DECODERS[type](bytes);
  throw new InputError(`${path} holds ${name} as ${type}. Save the model as F32, F16 or BF16.`);
}

export function openSafetensors(path: string): WeightFile {
  const { size } = statSync(path);
  if (size < LENGTH_BYTES) throw damagedWeights(path);
  const headerBytes = Number(new DataView(readBytes(path, 0, LENGTH_BYTES)).getBigUint64(0, true));
  const start = LENGTH_BYTES + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES || start > size) throw damagedWeights(path);
  let entries: Record<string, Entry>;
  try {
    entries = JSON.parse(Buffer.from(readBytes(path, LENGTH_BYTES, headerBytes)).toString());
  } catch {
    throw damagedWeights(path);
  }
  function readRow(name: string, row: number, rows: number): Float32Array {
    const {
      dtype,
      data_offsets: [from, to],
    } = entries[name];
    const length = (to - from) / rows;
    if (!(from >= 0 && from <= to && start + to <= size && Number.isInteger(length))) throw damagedWeights(path);
    return decodeFloats(path, name, dtype, readBytes(path, start + from + row * length, length));
  }
  return { names: Object.keys(entries), read: (name) => readRow(name, 0, 1), readRow };
}
