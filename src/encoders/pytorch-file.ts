// pytorch_model.bin: a pickle that lists the tensors, and their bytes. Since PyTorch 1.6 they lie in an uncompressed
// ZIP archive. Before that, the bytes followed five pickles.
import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { sizeOf } from "../tensor/weights.ts";
import { readBytes } from "./file-bytes.ts";
import { type PickleReaders, readPickle } from "./pickle.ts";
import { damagedWeights, decodeFloats, type WeightFile } from "./safetensors.ts";

const MOST_PICKLE_BYTES = 16e6;
/** Each kind of storage as safetensors names it, and the bytes in one value. */
const STORAGES: Record<string, [type: string, bytes: number]> = {
  "torch.FloatStorage": ["F32", 4],
  "torch.HalfStorage": ["F16", 2],
  "torch.BFloat16Storage": ["BF16", 2],
  "torch.DoubleStorage": ["F64", 8],
  "torch.LongStorage": ["I64", 8],
  "torch.IntStorage": ["I32", 4],
  "torch.BoolStorage": ["BOOL", 1],
  "torch.ByteStorage": ["U8", 1],
};

interface Storage {
  key: string;
  type: string;
  bytes: number;
  count: number;
}

type StoredTensor = [storage: Storage, offset: number, shape: number[], strides: number[]];

function tensorReaders(path: string, storages: Map<string, Storage>): PickleReaders {
  const refuse = (name: string) =>
    new InputError(
      `${path} holds ${name}, which is not a plain weight and is not read. Save the model with save_pretrained.`,
    );
  return {
    call(name, args) {
      if (name === "collections.OrderedDict") return new Map();
      if (name === "torch._utils._rebuild_tensor_v2") return args;
      if (name === "torch._utils._rebuild_parameter") return args[0];
      throw refuse(name);
    },
    persistent(id) {
      const [, kind, key, , count] = id as [unknown, string, string, unknown, number];
      if (!Object.hasOwn(STORAGES, kind)) throw refuse(kind);
      const [type, bytes] = STORAGES[kind];
      return storages.set(key, { key, type, bytes, count }).get(key);
    },
  };
}

/** Where each member's bytes start, by its name within the archive's one folder. Only the directory is read. */
function zipMembers(read: (position: number, length: number) => Buffer, size: number): Map<string, number> {
  const tail = read(Math.max(0, size - 2 ** 16), 2 ** 16);
  const end = tail.subarray(tail.lastIndexOf("PK\x05\x06"));
  const directory = read(end.readUInt32LE(16), end.readUInt32LE(12));
  const members = new Map<string, number>();
  for (let at = 0; at < directory.length; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => directory.readUInt16LE(at + field));
    const start = directory.readUInt32LE(at + 42);
    const header = read(start, 30);
    if (header.readUInt16LE(8) !== 0) throw new RangeError("A member is compressed.");
    const member = directory.toString("utf8", at + 46, at + 46 + name).replace(/^[^/]*\//, "");
    members.set(member, start + 30 + header.readUInt16LE(26) + header.readUInt16LE(28));
    at += 46 + name + extra + comment;
  }
  return members;
}

function readIndex(path: string, size: number) {
  const read = (position: number, length: number) =>
    Buffer.from(readBytes(path, position, Math.min(length, size - position)));
  const storages = new Map<string, Storage>();
  const readers = tensorReaders(path, storages);
  if (read(0, 2).toString() === "PK") {
    const starts = zipMembers(read, size);
    const { value } = readPickle(read(starts.get("data.pkl") ?? size, MOST_PICKLE_BYTES), 0, readers);
    return { tensors: value as Map<string, StoredTensor>, starts };
  }
  const head = read(0, MOST_PICKLE_BYTES);
  let position = 0;
  const [, , , tensors, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = readPickle(head, position, readers);
    position = end;
    return value;
  });
  const starts = new Map<string, number>();
  for (const key of keys as string[]) {
    const { count, bytes } = storages.get(key) as Storage;
    // Each storage opens with its length.
    starts.set(`data/${key}`, position + 8);
    position += 8 + count * bytes;
  }
  return { tensors: tensors as Map<string, StoredTensor>, starts };
}

/** A weight that was converted from TensorFlow is often stored transposed. */
function inRowOrder(values: Float32Array, shape: number[], strides: number[]): Float32Array {
  if (strides.every((stride, axis) => shape[axis] === 1 || stride === sizeOf(shape.slice(axis + 1)))) return values;
  return values.map((_, position) => {
    let from = 0;
    for (let axis = shape.length - 1, rest = position; axis >= 0; rest = Math.floor(rest / shape[axis--])) {
      from += (rest % shape[axis]) * strides[axis];
    }
    return values[from];
  });
}

export function openPyTorchFile(path: string): WeightFile {
  const { size } = statSync(path);
  const orDamaged = <Result>(work: () => Result) => {
    try {
      return work();
    } catch (cause) {
      throw cause instanceof InputError ? cause : damagedWeights(path, cause);
    }
  };
  const { tensors, starts } = orDamaged(() => readIndex(path, size));
  const read = (name: string) => {
    const [{ key, type, bytes }, offset, shape, strides] = tensors.get(name) as StoredTensor;
    const start = Number(starts.get(`data/${key}`)) + offset * bytes;
    const span = shape.reduce((last, length, axis) => last + (length - 1) * strides[axis], 1);
    if (span !== sizeOf(shape) || !(start + span * bytes <= size)) throw damagedWeights(path);
    return inRowOrder(decodeFloats(path, name, type, readBytes(path, start, span * bytes)), shape, strides);
  };
  return { names: orDamaged(() => [...tensors.keys()].map(String)), read: (name) => orDamaged(() => read(name)) };
}
