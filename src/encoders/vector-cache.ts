// Vectors already computed, kept on disk under a hash of their text. Each addition is a pair of files that never
// change, an index and its values, so that processes can share the cache without locks.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { encodeModelFile, readModelFile } from "../base/model-file.ts";
import { writeWhole } from "../base/whole-file.ts";
import { readBytes } from "./file-bytes.ts";

interface Index {
  keys: string[];
  /** In bytes. */
  offsets: Float64Array;
}

const LIMIT_BYTES = 4e9;
const INDEX = ".index";
const VALUES = ".values";

const cacheFolder = () =>
  join(
    process.env.TONEMILL_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tonemill"),
    "vectors",
  );

const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 22);

/** A cache that cannot be read or written, or that another process has just trimmed, only costs time. */
async function ifPossible<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

/** Removes the oldest additions until the rest fit. */
async function trim(folder: string): Promise<void> {
  const paths = (await readdir(folder)).filter((file) => file.endsWith(VALUES)).map((file) => join(folder, file));
  const files = await Promise.all(paths.map(async (path) => ({ path, status: await stat(path) })));
  let bytes = 0;
  for (const { path, status } of files.sort((a, b) => b.status.mtimeMs - a.status.mtimeMs)) {
    bytes += status.size;
    if (bytes > LIMIT_BYTES)
      for (const each of [path.slice(0, -VALUES.length) + INDEX, path]) await rm(each, { force: true });
  }
}

export class VectorCache {
  private readonly folder = cacheFolder();
  private readonly prefix: string;
  private readonly indexed = new Set<string>();
  private readonly places = new Map<string, { path: string; start: number; end: number }>();

  /** `kind` names everything besides the text that the vectors depend on. */
  constructor(kind: string) {
    this.prefix = `v1-${digest(kind)}-`;
  }

  async find(texts: readonly string[]): Promise<(Float32Array | undefined)[]> {
    for (const file of (await ifPossible(() => readdir(this.folder))) ?? [])
      await ifPossible(() => this.readIndex(file));
    return Promise.all(
      texts.map((text) => {
        const place = this.places.get(digest(text));
        return place && ifPossible(() => new Float32Array(readBytes(place.path, place.start, place.end - place.start)));
      }),
    );
  }

  async add(texts: readonly string[], vectors: readonly Float32Array[]): Promise<void> {
    const offsets = new Float64Array(texts.length + 1);
    for (const [at, { byteLength }] of vectors.entries()) offsets[at + 1] = offsets[at] + byteLength;
    const path = join(this.folder, this.prefix + randomUUID());
    await ifPossible(async () => {
      // Vectors give away much of their text.
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      const bytes = vectors.map((vector) => new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength));
      await writeWhole(path + VALUES, Buffer.concat(bytes));
      await writeWhole(path + INDEX, encodeModelFile({ keys: texts.map(digest), offsets } satisfies Index));
      await trim(this.folder);
    });
  }

  private readIndex(file: string): void {
    if (!file.startsWith(this.prefix) || !file.endsWith(INDEX) || this.indexed.has(file)) return;
    this.indexed.add(file);
    const { keys, offsets } = readModelFile<Index>(join(this.folder, file));
    const path = join(this.folder, file.slice(0, -INDEX.length) + VALUES);
    for (const [at, key] of keys.entries()) this.places.set(key, { path, start: offsets[at], end: offsets[at + 1] });
  }
}
