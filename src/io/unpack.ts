import { pipeline } from "node:stream";
import { InputError } from "../base/errors.ts";
import { CHUNK_BYTES, type Chunks } from "./chunks.ts";
import { MAX_ZSTD_WINDOW_BYTES, megabytes } from "./limits.ts";

export type Compression = "gzip" | "zstd";

/** The decoder unpacks all it is given at once, so it is given little. */
const ZSTD_SLICE_BYTES = 4096;

export async function* unpack(chunks: Chunks, compression: Compression, path: string): Chunks {
  try {
    yield* compression === "gzip" ? gunzip(chunks) : unzstd(chunks, path);
  } catch (error) {
    if (error instanceof InputError || "syscall" in (error as Error)) throw error;
    const reason = (error as Error).message;
    throw new InputError(`The ${compression} data is damaged or cut off (${reason}). Download or copy it again.`);
  }
}

async function* gunzip(chunks: Chunks): Chunks {
  const { createGunzip } = await import("node:zlib");
  // A failure reaches the reader through the last stream.
  yield* pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

async function* unzstd(chunks: Chunks, path: string): Chunks {
  const { Decompress } = await import("fzstd");
  const unpacked: Buffer[] = [];
  const decoder = new Decompress((bytes) => unpacked.push(Buffer.from(bytes)));
  let first = true;
  for await (const chunk of chunks) {
    if (first && zstdWindow(chunk) > MAX_ZSTD_WINDOW_BYTES) {
      throw new InputError(
        `It was packed with a window above ${megabytes(MAX_ZSTD_WINDOW_BYTES)}, as Reddit's dumps are. ` +
          `Unpack it into a pipe: zstd -dc --long=31 ${JSON.stringify(path)} | tonemill analyze - -o out`,
      );
    }
    first = false;
    for (let at = 0; at < chunk.length; at += ZSTD_SLICE_BYTES) {
      decoder.push(chunk.subarray(at, at + ZSTD_SLICE_BYTES));
      yield* unpacked.splice(0);
    }
  }
  decoder.push(new Uint8Array(0), true);
  yield* unpacked;
}

/** The memory that the first frame asks for (RFC 8878, section 3.1.1.1). */
function zstdWindow(frame: Buffer): number {
  const [descriptor, window] = frame.subarray(4, 6);
  const singleSegment = descriptor & 0x20;
  if (!singleSegment) return 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
  const start = 5 + [0, 1, 2, 4][descriptor & 3];
  return frame.subarray(start, start + (1 << (descriptor >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}
