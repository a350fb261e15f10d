import { createHash, type Hash } from "node:crypto";
import { createReadStream } from "node:fs";

export async function hashFile(path: string, hash: Hash = createHash("sha256")): Promise<string> {
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}
