// A multilingual encoder's word table takes 384 MB, and a file uses a small part of it. So the table starts as zeros,
// which take no memory, and each row is read when a batch first needs it.
import type { Program } from "../tensor/program.ts";
import type { Pretrained } from "./pretrained.ts";
import { WORD_TABLE } from "./tuning.ts";

export async function withWordsOnDemand(
  encoder: Pretrained,
  open: (encoder: Pretrained) => Promise<Program>,
): Promise<Program> {
  const { readRow, config } = encoder;
  if (!readRow) return open(encoder);
  const readWord = (word: number) => readRow(WORD_TABLE, word, config.vocabulary);
  const width = readWord(0).length;
  const table = new Float32Array(config.vocabulary * width);
  const isRead = new Uint8Array(config.vocabulary);
  const { run, release } = await open({
    ...encoder,
    read: (name) => (name === WORD_TABLE ? table : encoder.read(name)),
  });
  return {
    run(feeds, seed) {
      for (const word of feeds.ids.data as Int32Array) {
        if (isRead[word] === 0) table.set(readWord(word), word * width);
        isRead[word] = 1;
      }
      return run(feeds, seed);
    },
    release,
  };
}
