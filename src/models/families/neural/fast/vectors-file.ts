import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { InputError } from "../../../../base/errors.ts";

/** The first `limit` words of a file in GloVe's or word2vec's text layout: a word and its numbers on each line. */
export async function readVectors(path: string, limit: number): Promise<Map<string, Float32Array>> {
  if (!existsSync(path))
    throw new InputError(`The recipe's word vectors, ${path}, do not exist. Check "model.vectors".`);
  const vectors = new Map<string, Float32Array>();
  const input = createReadStream(path);
  let size: number | undefined;
  let lineNumber = 0;
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      const [word, ...numbers] = line.trim().split(/[ \t]/);
      const isHeader = ++lineNumber === 1 && numbers.length === 1;
      if (isHeader || !word) continue;
      const vector = Float32Array.from(numbers, Number);
      size ??= vector.length;
      if (!size || vector.length !== size || !vector.every(Number.isFinite)) {
        throw new InputError(
          `${path}, line ${lineNumber}: expected a word and ${size || "its"} numbers, parted by spaces.`,
        );
      }
      if (!vectors.has(word.toLowerCase())) vectors.set(word.toLowerCase(), vector);
      if (vectors.size === limit) break;
    }
  } finally {
    input.destroy();
  }
  return vectors;
}
