// gzip and zstd. Loaded on first use.
import { pipeline } from "node:stream";
import { InputError } from "../../base/errors.ts";
import { CHUNK_BYTES, type Chunks } from "../chunks.ts";
import { MAX_ZSTD_WINDOW_BYTES, megabytes } from "../limits.ts";

export type Compression = "gzip" | "zstd";

const ZSTD_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const REPEATED_BYTE_BLOCK = 1;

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

/** The decoder passes over checksums, so the frames are walked here (RFC 8878, section 3.1), a block at a time. */
async function* unzstd(chunks: Chunks, path: string): Chunks {
  const [{ Decompress }, { create64 }] = await Promise.all([import("fzstd"), (await import("xxhash-wasm")).default()]);
  const input = new ByteReader(chunks);
  try {
    while (await input.has(1)) {
      const magic = await input.take(4);
      if (magic.readUInt32LE() >>> 4 === SKIPPABLE_MAGIC) {
        let left = (await input.take(4)).readUInt32LE();
        while (left) left -= (await input.take(Math.min(left, CHUNK_BYTES))).length;
        continue;
      }
      if (magic.readUInt32LE() !== ZSTD_MAGIC) throw new Error("a frame does not start as one");
      const { header, window, hasChecksum } = await frameHeader(input);
      if (window > MAX_ZSTD_WINDOW_BYTES) throw windowTooLarge(path);

      const hash = create64();
      const unpacked: Buffer[] = [];
      const decoder = new Decompress((bytes) => unpacked.push(Buffer.from(bytes)));
      decoder.push(Buffer.concat([magic, header]));
      for (let last = false; !last; ) {
        const start = await input.take(3);
        const fields = start.readUIntLE(0, 3);
        last = Boolean(fields & 1);
        const content = await input.take(((fields >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : fields >> 3);
        const checksum = await input.take(last && hasChecksum ? 4 : 0);
        decoder.push(Buffer.concat([start, content, checksum]), last);
        if (hasChecksum) for (const bytes of unpacked) hash.update(bytes);
        if (checksum.length && Number(hash.digest() & 0xffffffffn) !== checksum.readUInt32LE())
          throw new Error("its checksum fails");
        yield* unpacked.splice(0);
      }
    }
  } finally {
    await chunks.return();
  }
}

async function frameHeader(input: ByteReader) {
  const [descriptor] = await input.take(1);
  const singleSegment = (descriptor >> 5) & 1;
  const sizeBytes = [singleSegment, 2, 4, 8][descriptor >> 6];
  const rest = await input.take(1 - singleSegment + [0, 1, 2, 4][descriptor & 3] + sizeBytes);
  const window = singleSegment
    ? rest.subarray(-sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0)
    : 2 ** (10 + (rest[0] >> 3)) * (1 + (rest[0] & 7) / 8);
  return { header: Buffer.from([descriptor, ...rest]), window, hasChecksum: Boolean(descriptor & 4) };
}

function windowTooLarge(path: string): InputError {
  return new InputError(
    `It was packed with a window above ${megabytes(MAX_ZSTD_WINDOW_BYTES)}, as Reddit's dumps are. ` +
      `Unpack it into a pipe: zstd -dc --long=31 ${JSON.stringify(path)} | tonemill analyze - -o out`,
    { code: "over_limit" },
  );
}

class ByteReader {
  private held: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: Chunks) {}

  async has(count: number): Promise<boolean> {
    while (this.held.length < count) {
      const { done, value } = await this.chunks.next();
      if (done) return false;
      this.held = Buffer.concat([this.held, value]);
    }
    return true;
  }

  async take(count: number): Promise<Buffer> {
    if (!(await this.has(count))) throw new Error("it ends too soon");
    const taken = this.held.subarray(0, count);
    this.held = this.held.subarray(count);
    return taken;
  }
}
