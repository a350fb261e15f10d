// From a path to UTF-8 text. A workbook becomes CSV and Parquet becomes JSON Lines, so the rest reads only text.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { InputError } from "../base/errors.ts";
import { CHUNK_BYTES, type Chunks, gather, peek, replayable } from "./chunks.ts";
import { type EncodingFound, toUtf8 } from "./encoding.ts";
import type { ReadOptions } from "./options.ts";
import type { Compression } from "./unpack.ts";

export const STANDARD_STREAM = "-";
/** A row from a slow pipe waits this long for others to share its block. */
const PIPE_PATIENCE_MS = 10;

const MAGIC = {
  gzip: /^1f8b/,
  zstd: /^(28b52ffd|5.2a4d18)/,
  parquet: /^50415231(15|$)/,
  xlsx: /^504b0304/,
  xls: /^d0cf11e0/,
};

export interface Source extends EncodingFound {
  container?: "parquet" | "xlsx";
  compression?: Compression;
  /** Absent for a pipe. */
  size?: number;
  /** The share of a file that the latest pass has read. */
  shareRead: number;
  /** The text from its start. A pipe is held in memory until the last pass. */
  read(lastPass: boolean): Chunks;
  close(): void;
}

export async function openSource(path: string, options: ReadOptions): Promise<Source> {
  const size = await sizeOf(path);
  let stream: Readable | undefined;
  const source: Source = { encoding: "UTF-8", bom: false, size, shareRead: 0, read, close: () => stream?.destroy() };

  async function* raw(): Chunks {
    stream = path === STANDARD_STREAM ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
    let done = 0;
    for await (const chunk of stream) {
      done += chunk.length;
      source.shareRead = done / (size || done);
      yield chunk;
    }
  }

  async function* read(): Chunks {
    const { head, all } = await peek(raw(), 2);
    const hex = head.toString("hex", 0, 5);
    const kind = (Object.keys(MAGIC) as (keyof typeof MAGIC)[]).find((name) => MAGIC[name].test(hex));
    if (kind === "xls") throw new InputError("It is an old or password-protected workbook. Save it as .xlsx or .csv.");
    if (kind === "parquet") {
      source.container = kind;
      source.close();
      if (size === undefined) throw new InputError("Parquet cannot be read from a pipe. Give the file's path.");
      const { parquetAsJsonLines } = await import("./formats/parquet.ts");
      return yield* gather(parquetAsJsonLines(path, (share) => Object.assign(source, { shareRead: share })));
    }
    if (kind === "xlsx") {
      source.container = kind;
      const { sheetAsCsv } = await import("./formats/xlsx.ts");
      const csv = await sheetAsCsv(all, options);
      // A workbook is slow to parse, so later passes reuse it.
      source.read = () => slices(csv);
      return yield* slices(csv);
    }
    source.compression = kind;
    const unpacked = kind ? (await import("./unpack.ts")).unpack(all, kind, path) : all;
    const bytes = gather(unpacked, size === undefined ? PIPE_PATIENCE_MS : undefined);
    yield* toUtf8(bytes, options.encoding, source);
  }

  async function* slices(bytes: Buffer): Chunks {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      source.shareRead = at / bytes.length;
      yield bytes.subarray(at, at + CHUNK_BYTES);
    }
  }

  if (size === undefined) source.read = replayable(read());
  return source;
}

async function sizeOf(path: string): Promise<number | undefined> {
  if (path === STANDARD_STREAM) return undefined;
  const info = await stat(path);
  if (info.isDirectory()) throw new InputError("It is a folder. Name one file in it.");
  return info.isFile() ? info.size : undefined;
}
