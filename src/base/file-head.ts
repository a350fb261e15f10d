import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";

/** A file's first bytes, one to a character. */
export async function readHead(path: string, bytes: number): Promise<string> {
  return (await buffer(createReadStream(path, { end: bytes - 1 }))).toString("latin1");
}
