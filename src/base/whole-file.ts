// Files appear whole or not at all, and a replaced file keeps its mode.
import { randomUUID } from "node:crypto";
import { chmod, copyFile, mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** On Windows, a virus scanner or an indexer holds a new file for a moment. */
const RENAME_WAITS_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

export function isHeldOpen(error: unknown): boolean {
  return process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes((error as { code: string }).code);
}

async function renamePatiently(from: string, to: string): Promise<void> {
  for (const wait of RENAME_WAITS_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      await sleep(wait);
    }
  }
  await rename(from, to);
}

const infoOf = (path: string) => stat(path).catch(() => undefined);

export const temporaryFor = (path: string) => join(dirname(path), `.${randomUUID()}.${basename(path)}`);

/** Files that change together. Each is first written in full, and none takes its place until all are. */
export class Replacement {
  private readonly moves: { from: string; to: string }[] = [];
  private readonly temporaries: string[] = [];

  /** If `work` or any rename fails, every file stays as it was. */
  static async run<T>(work: (files: Replacement) => Promise<T>): Promise<T> {
    const files = new Replacement();
    try {
      const result = await work(files);
      await files.commit();
      return result;
    } finally {
      for (const path of files.temporaries) await rm(path, { recursive: true, force: true }).catch(() => {});
    }
  }

  /** Lets `fill` write the new content of `path` to a temporary file. */
  async fill(path: string, fill: (temporary: string) => Promise<unknown>): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    const [temporary, old] = [this.temporaryFor(path), await infoOf(path)];
    // A private file must not be readable while it is written either.
    if (old?.isFile()) await writeFile(temporary, "", { mode: old.mode | 0o600 });
    await fill(temporary);
    this.move(temporary, path);
  }

  write(path: string, content: string | Uint8Array): Promise<void> {
    return this.fill(path, (temporary) => writeFile(temporary, content, { flush: true }));
  }

  /** Takes in a finished file or folder on the same disk. A large file should come last, since the others are backed up. */
  move(from: string, to: string): void {
    this.moves.push({ from, to });
  }

  private temporaryFor(path: string): string {
    const temporary = temporaryFor(path);
    this.temporaries.push(temporary);
    return temporary;
  }

  private async commit(): Promise<void> {
    const undoings: (() => Promise<void>)[] = [];
    try {
      for (const [at, { from, to }] of this.moves.entries()) {
        const [old, backup] = [await infoOf(to), this.temporaryFor(to)];
        const isFolder = old?.isDirectory() && (await stat(from)).isDirectory();
        // Some disks have no modes.
        if (old && (isFolder || old.isFile())) await chmod(from, old.mode).catch(() => {});
        if (isFolder) {
          await renamePatiently(to, backup);
          undoings.push(() => renamePatiently(backup, to));
        } else if (old?.isFile() && at < this.moves.length - 1) await copyFile(to, backup);
        await renamePatiently(from, to);
        undoings.push(() => (old?.isFile() ? renamePatiently(backup, to) : renamePatiently(to, from)));
      }
    } catch (error) {
      for (const undo of undoings.reverse()) await undo();
      throw error;
    }
  }
}

/** Lets `write` fill a temporary file beside `path`, then renames it. */
export function replaceWhole(path: string, write: (temporary: string) => Promise<unknown>): Promise<void> {
  return Replacement.run((files) => files.fill(path, write));
}

export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return Replacement.run((files) => files.write(path, content));
}

/** Puts a finished file in the place of `to`, on the same disk. */
export function moveOver(from: string, to: string): Promise<void> {
  return Replacement.run(async (files) => files.move(from, to));
}

/** The name of the file that a temporary one was to become. */
export const unfinishedName = (name: string) => /^\.[\da-f-]{36}\.(.*)$/s.exec(name)?.[1];

/** Removes the temporary files that a kill left. The caller must be the only writer of `path`. */
export async function removeUnfinished(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    if (unfinishedName(name) === basename(path)) await rm(join(dirname(path), name), { recursive: true });
  }
}
