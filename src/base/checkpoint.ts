// The one way to resume: a checkpoint holds the fingerprint of its run, and continues no other.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "./errors.ts";
import { readHead } from "./file-head.ts";
import { decodeModelFile, encodeModelFile } from "./model-file.ts";
import { isHeldOpen, temporaryFor, unfinishedName } from "./whole-file.ts";

/** `facts` is any tree of JSON values and typed arrays: all that would change the result. */
export function fingerprintOf(facts: unknown, texts: Iterable<string> = []): string {
  const hash = createHash("sha256").update(encodeModelFile(facts));
  for (const text of texts) hash.update(`${text}\0`);
  return hash.digest("hex");
}

export interface Checkpoint<State> {
  /** Gives nothing when there is none, or a power cut damaged it. Refuses that of another run. */
  load(): State | undefined;
  save(state: State): void;
}

/** `flush: false` suits frequent saves, where one that is lost costs little. */
export function checkpointAt<State>(path: string, fingerprint: string, { flush = true } = {}): Checkpoint<State> {
  return {
    load() {
      let saved: { run: string; state: State };
      try {
        saved = decodeModelFile(readFileSync(path), path);
      } catch (error) {
        if (error instanceof InputError || (error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
        throw error;
      }
      if (saved.run === fingerprint) return saved.state;
      throw new InputError(
        (option) =>
          `The inputs, the model or the options have changed since the run that saved ${path} was interrupted. ` +
          `Give the same ones, or leave out ${option("resume")} to start again.`,
        { option: "resume" },
      );
    },
    save(state) {
      const temporary = temporaryFor(path);
      mkdirSync(dirname(path), { recursive: true });
      try {
        writeFileSync(temporary, encodeModelFile({ run: fingerprint, state }), { flush });
        renameSync(temporary, path);
      } catch (error) {
        rmSync(temporary, { force: true });
        // The next checkpoint will do instead.
        if (!isHeldOpen(error)) throw error;
      }
    },
  };
}

/** Removes a folder's checkpoints, and the folder if it held nothing else. Returns how many there were. */
export async function removeCheckpoints(folder: string): Promise<number> {
  let removed = 0;
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (!entry.isFile()) continue;
    const path = join(folder, entry.name);
    const isCheckpoint = /^TONEMILL.{12}\{"run":"[\da-f]{64}"/s.test(await readHead(path, 128));
    if (isCheckpoint || unfinishedName(entry.name)) await rm(path);
    removed += Number(isCheckpoint);
  }
  await rmdir(folder).catch(() => {});
  return removed;
}
