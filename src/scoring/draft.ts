// Rows go to a hidden folder beside the output, with a checkpoint now and then. The output itself appears only when whole.
import { createHash, randomUUID } from "node:crypto";
import { readSync, writeFileSync } from "node:fs";
import { type FileHandle, mkdir, open, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type Checkpoint, checkpointAt, fingerprintOf } from "../base/checkpoint.ts";
import { InputError } from "../base/errors.ts";
import { takeLock } from "../base/lock.ts";
import { packageVersion } from "../base/package.ts";
import { Replacement } from "../base/whole-file.ts";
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

interface Saved {
  file: string;
  size: number;
  tail: string;
  reached: Reached;
}

interface Place {
  output: string;
  folder: string;
  /** Absent when an input is a pipe, which cannot be resumed. */
  checkpoint?: Checkpoint<Saved>;
  unlock(): void;
}

export class Draft {
  private dueAt = performance.now() + CHECKPOINT_MS;

  private constructor(
    private readonly place: Place,
    private readonly handle: FileHandle,
    private readonly file: string,
    private size: number,
    /** What the latest checkpoint holds. */
    public saved?: Reached,
  ) {}

  static async open(output: string, job: Prepared, dedupe: boolean, resume: boolean): Promise<Draft> {
    const fingerprint = await fingerprintOfJob(job, dedupe);
    if (resume && !fingerprint) {
      throw new InputError((option) => `${option("resume")} needs files: a pipe cannot be read again.`, {
        option: "resume",
      });
    }
    const hidden = join(dirname(output), `.${basename(output)}`);
    const folder = `${hidden}.partial`;
    // Not flushed, which would stall the rows: a checkpoint that is lost only costs time.
    const checkpoint = fingerprint
      ? checkpointAt<Saved>(join(folder, "checkpoint"), fingerprint, { flush: false })
      : undefined;
    let unlock = () => {};
    try {
      await mkdir(dirname(output), { recursive: true });
      unlock = takeLock(`${hidden}.lock`, output);
      const place = { output, folder, checkpoint, unlock };
      const resumed = resume ? await Draft.reopen(place) : undefined;
      if (resumed) return resumed;
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder, { mode: 0o700 });
      // A name of its own, so that no earlier checkpoint can pass for this run's.
      const file = `${randomUUID()}.rows`;
      return new Draft(place, await open(join(folder, file), "a+"), file, 0);
    } catch (error) {
      unlock();
      throw writeFailure(output, error);
    }
  }

  private static async reopen(place: Place): Promise<Draft | undefined> {
    const saved = place.checkpoint?.load();
    if (!saved) return undefined;
    const handle = await open(join(place.folder, basename(saved.file)), "a+");
    const draft = new Draft(place, handle, saved.file, saved.size, saved.reached);
    if (draft.tail() === saved.tail) return handle.truncate(saved.size).then(() => draft);
    await handle.close();
    return undefined;
  }

  /** Synchronous, as checkpoints are: each wait would let the main thread map a whole block first, and the file would lag. */
  write(bytes: Uint8Array): void {
    writeFileSync(this.handle.fd, bytes);
    this.size += bytes.length;
  }

  checkpointIfDue(reached: () => Reached): void {
    const { checkpoint } = this.place;
    if (!checkpoint || performance.now() < this.dueAt) return;
    const started = performance.now();
    const saved = { file: this.file, size: this.size, tail: this.tail(), reached: reached() };
    checkpoint.save(saved);
    this.saved = saved.reached;
    this.dueAt = performance.now() + Math.max(CHECKPOINT_MS, CHECKPOINT_PATIENCE * (performance.now() - started));
  }

  /**
   * `conclude` sees the finished file before it replaces anything, and may refuse it by failing. What it writes to
   * `alongside` changes together with the output.
   */
  async publish<T>(
    kind: OutputKind,
    job: Prepared,
    conclude: (path: string, alongside: Replacement) => Promise<T>,
  ): Promise<T> {
    await this.handle.close();
    const { output, folder } = this.place;
    const finished = join(folder, basename(output));
    await publish(join(folder, this.file), finished, kind, job.packing);
    return Replacement.run(async (files) => {
      const conclusion = await conclude(finished, files);
      files.move(finished, output);
      return conclusion;
    });
  }

  async close({ keep }: { keep: boolean }): Promise<void> {
    try {
      await this.handle.close();
      if (!keep) await rm(this.place.folder, { recursive: true, force: true });
    } finally {
      this.place.unlock();
    }
  }

  private tail(): string {
    const length = Math.min(this.size, CHECKED_TAIL_BYTES);
    const buffer = Buffer.alloc(length);
    readSync(this.handle.fd, buffer, 0, length, this.size - length);
    return createHash("sha256").update(buffer).digest("hex");
  }
}

/** Changes with anything that would change the output. A checkpoint is never read by another release. */
async function fingerprintOfJob(
  { tables, plan, header, scorer }: Prepared,
  dedupe: boolean,
): Promise<string | undefined> {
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
  return fingerprintOf(facts);
}
