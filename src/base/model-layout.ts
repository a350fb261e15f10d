// How a model file is laid out, with no Node module. model-file.ts writes one, and checks those that users bring.

export const MAGIC = "TONEMILL";
export const HEADER = { version: 8, checksum: 12, jsonLength: 16, size: 20 };
export const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

interface ArrayPlace {
  $array: keyof typeof ARRAYS;
  offset: number;
  length: number;
}

export const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;

export function isModelFile(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER.size && String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** Reads a file that is known to be sound. The arrays returned are views on `bytes`. */
export function parseModelFile<Content>(bytes: Uint8Array): Content {
  const jsonEnd = HEADER.size + new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER.jsonLength, true);
  const { buffer, byteOffset } = bytes.byteOffset % 8 ? new Uint8Array(bytes) : bytes;
  const withArrays = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const { $array, offset, length } = value as ArrayPlace;
    if (Object.hasOwn(ARRAYS, $array)) {
      return new ARRAYS[$array](buffer as ArrayBuffer, byteOffset + aligned(jsonEnd) + offset, length);
    }
    if (Array.isArray(value)) return value.map(withArrays);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withArrays(inner)]));
  };
  return withArrays(JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER.size, jsonEnd)))) as Content;
}
