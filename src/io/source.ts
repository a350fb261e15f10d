// From an input to UTF-8 text. A workbook becomes CSV, and Parquet and rows in memory become JSON Lines, so that the
// rest reads only text.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { InputError } from "../base/errors.ts";
import { CHUNK_BYTES, type Chunks, gather, peek, replayable } from "./chunks.ts";
import { type EncodingFound, toUtf8 } from "./encoding.ts";
import { jsonLinesOf } from "./formats/json/in-memory.ts";
import type { Compression } from "./formats/packed.ts";
import { refuseBinary } from "./formats/refusals.ts";
import type { OpenSheet } from "./formats/xlsx/choose-sheet.ts";
import { STANDARD_STREAM } from "./input.ts";
import type { SourceOptions } from "./options.ts";

/** A row from a slow pipe waits this long for others to share its block. */
const PIPE_PATIENCE_MS = 10;

const MAGIC = { gzip: /^1f8b/, zstd: /^(28b52ffd|5.2a4d18)/, parquet: /^50415231(15|$)/, zip: /^504b0304/ };

export interface Source extends EncodingFound {
  container?: "parquet" | "xlsx";
  /** The container in angle brackets, or else the extension of the file's name. */
  kind: string;
  compression?: Compression;
  workbook?: OpenSheet;
  /** Absent for a pipe and for rows in memory. */
  size?: number;
  /** False for a pipe, which is held in memory until the last pass. */
  rereadable: boolean;
  /** The share of a file that the latest pass has read. */
  shareRead: number;
  /** The text from its start. */
  read(lastPass: boolean): Chunks;
  close(): void;
}

export async function openSource(input: string | readonly object[], options: SourceOptions): Promise<Source> {
  const usual = { encoding: "UTF-8", bom: false, shareRead: 0 };
  if (typeof input !== "string") {
    return { ...usual, kind: "<rows>", rereadable: true, read: () => gather(jsonLinesOf(input)), close() {} };
  }
  const path = input;
  const size = await sizeOf(path);
  const kind = /\.(\w+)(\.gz|\.zst)?$/.exec(path.toLowerCase())?.[1] ?? "";
  let stream: Readable | undefined;
  const source: Source = { ...usual, kind, size, rereadable: size !== undefined, read, close: () => stream?.destroy() };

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
    const magic = (Object.keys(MAGIC) as (keyof typeof MAGIC)[]).find((name) => MAGIC[name].test(hex));
    if (magic === "parquet") return yield* parquet();
    if (magic === "zip") return yield* workbook(all);
    source.compression = magic;
    const unpacked = magic ? (await import("./formats/packed.ts")).unpack(all, magic, path) : all;
    const bytes = await peek(gather(unpacked, size === undefined ? PIPE_PATIENCE_MS : undefined), 1);
    await refuseBinary(bytes.head);
    yield* toUtf8(bytes.all, options.encoding, source);
  }

  async function* parquet(): Chunks {
    Object.assign(source, { container: "parquet", kind: "<parquet>" }).close();
    if (size === undefined) throw new InputError("Parquet cannot be read from a pipe. Give the file's path.");
    const { parquetAsJsonLines } = await import("./formats/parquet/read.ts");
    yield* gather(parquetAsJsonLines(path, (shareRead) => Object.assign(source, { shareRead })));
  }

  async function* workbook(chunks: Chunks): Chunks {
    const sheet = await (await import("./formats/xlsx/choose-sheet.ts")).openSheet(chunks, options);
    async function* slices(): Chunks {
      for (let at = 0; at < sheet.csv.length; at += CHUNK_BYTES) {
        source.shareRead = at / sheet.csv.length;
        yield sheet.csv.subarray(at, at + CHUNK_BYTES);
      }
    }
    // A workbook is slow to parse, so later passes reuse it.
    Object.assign(source, { container: "xlsx", kind: "<xlsx>", workbook: sheet, read: slices });
    yield* slices();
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
