// Rows go to a hidden folder beside the output, with a checkpoint now and then. The output itself appears only when whole.
import { createHash, randomUUID } from "node:crypto";
import { readSync, renameSync, writeFileSync } from "node:fs";
import { type FileHandle, mkdir, open, readFile, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { packageVersion } from "../base/package.ts";
import type { Tally } from "../findings/tally.ts";
import { publish } from "../io/output/publish.ts";
import { type OutputKind, writeFailure } from "../io/output/target.ts";
import type { Prepared } from "./prepare.ts";
import type { Totals } from "./totals.ts";

const CHECKPOINT_MS = 250;
/** Saving a tally takes a while, and may use no more than one part in this many of the time. */
const CHECKPOINT_PATIENCE = 40;
/** After a power cut a file may have its length but not its last bytes. */
const CHECKED_TAIL_BYTES = 4096;

/** How far a run has come. */
export interface Reached {
  blocks: number;
  totals: Totals;
  tally?: Tally;
}

interface Checkpoint {
  fingerprint: string;
  file: string;
  size: number;
  tail: string;
  reached: Reached;
}

export class Draft {
  private dueAt = performance.now() + CHECKPOINT_MS;

  private constructor(
    private readonly output: string,
    private readonly handle: FileHandle,
    private readonly file: string,
    private size: number,
    /** Absent when an input is a pipe, which cannot be resumed. */
    private readonly fingerprint: string | undefined,
    /** What the latest checkpoint holds. */
    public saved?: Reached,
  ) {}

  static async open(output: string, job: Prepared, dedupe: boolean, resume: boolean): Promise<Draft> {
    const fingerprint = await fingerprintOf(job, dedupe);
    if (resume && !fingerprint) throw new InputError("--resume needs files: a pipe cannot be read again.");
    const folder = folderOf(output);
    try {
      if ((await stat(output).catch(() => undefined))?.isDirectory()) throw new InputError(`${output} is a folder.`);
      const resumed = resume ? await Draft.reopen(output, fingerprint) : undefined;
      if (resumed) return resumed;
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder, { recursive: true });
      // A name of its own, so that two runs into one output can never mix their rows.
      const file = `${randomUUID()}.rows`;
      return new Draft(output, await open(join(folder, file), "a+"), file, 0, fingerprint);
    } catch (error) {
      throw writeFailure(output, error);
    }
  }

  private static async reopen(output: string, fingerprint: string | undefined): Promise<Draft | undefined> {
    const folder = folderOf(output);
    const text = readFile(join(folder, "checkpoint.json"), "utf8");
    const checkpoint: Checkpoint | undefined = await text.then(JSON.parse).catch(() => undefined);
    if (!checkpoint) return undefined;
    if (checkpoint.fingerprint !== fingerprint) {
      throw new InputError(
        `The inputs, the model or the options have changed since the run into ${output} was interrupted. ` +
          "Give the same ones, or leave out --resume to start again.",
      );
    }
    const handle = await open(join(folder, basename(checkpoint.file)), "a+");
    const draft = new Draft(output, handle, checkpoint.file, checkpoint.size, fingerprint, checkpoint.reached);
    if (draft.tail() === checkpoint.tail) return handle.truncate(checkpoint.size).then(() => draft);
    await handle.close();
    return undefined;
  }

  /** Synchronous, as checkpoints are: each wait would let the main thread map a whole block first, and the file would lag. */
  write(bytes: Uint8Array): void {
    writeFileSync(this.handle.fd, bytes);
    this.size += bytes.length;
  }

  checkpointIfDue(reached: () => Reached): void {
    if (!this.fingerprint || performance.now() < this.dueAt) return;
    const { fingerprint, file, size } = this;
    const started = performance.now();
    const checkpoint: Checkpoint = { fingerprint, file, size, tail: this.tail(), reached: reached() };
    // Not flushed, which would stall the rows: a checkpoint that is lost only costs time.
    const path = join(folderOf(this.output), "checkpoint.json");
    writeFileSync(`${path}.new`, JSON.stringify(checkpoint));
    renameSync(`${path}.new`, path);
    this.saved = checkpoint.reached;
    this.dueAt = performance.now() + Math.max(CHECKPOINT_MS, CHECKPOINT_PATIENCE * (performance.now() - started));
  }

  /** `conclude` sees the finished file before it replaces anything, and may refuse it by failing. */
  async publish<T>(kind: OutputKind, job: Prepared, conclude: (path: string) => Promise<T>): Promise<T> {
    await this.handle.close();
    const folder = folderOf(this.output);
    const finished = join(folder, basename(this.output));
    await publish(join(folder, this.file), finished, kind, job.packing);
    const conclusion = await conclude(finished);
    await rename(finished, this.output);
    return conclusion;
  }

  async close({ keep }: { keep: boolean }): Promise<void> {
    await this.handle.close();
    if (!keep) await rm(folderOf(this.output), { recursive: true, force: true });
  }

  private tail(): string {
    const length = Math.min(this.size, CHECKED_TAIL_BYTES);
    const buffer = Buffer.alloc(length);
    readSync(this.handle.fd, buffer, 0, length, this.size - length);
    return createHash("sha256").update(buffer).digest("hex");
  }
}

function folderOf(output: string): string {
  return join(dirname(output), `.${basename(output)}.partial`);
}

/** Changes with anything that would change the output. A checkpoint is never read by another release. */
async function fingerprintOf({ tables, plan, header, scorer }: Prepared, dedupe: boolean): Promise<string | undefined> {
  if (tables.some(({ source }) => source.size === undefined)) return undefined;
  const { model, emotions, aspects } = plan.scorer;
  const paths = [...tables.map(({ path }) => path), model, emotions, aspects].filter(
    (path) => typeof path === "string",
  );
  const identify = async (path: string) => {
    const info = await stat(path).catch(() => undefined);
    return info && [resolve(path), info.size, info.mtimeMs];
  };
  const samples = tables.map(({ detected }) => detected.sample.bytes.toString("latin1"));
  const facts = [packageVersion(), await Promise.all(paths.map(identify)), samples, plan, header, scorer.info, dedupe];
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}
