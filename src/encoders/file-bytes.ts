import { createHash, type Hash } from "node:crypto";
import { closeSync, createReadStream, openSync, readSync } from "node:fs";

/** Exactly that stretch of a file, in a buffer of its own. */
export function readBytes(path: string, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  const file = openSync(path, "r");
  try {
    if (readSync(file, bytes, 0, length, position) < length) throw new RangeError(`${path} is cut short.`);
  } finally {
    closeSync(file);
  }
  return bytes.buffer;
}

export async function hashFile(path: string, hash: Hash = createHash("sha256")): Promise<string> {
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}
