import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { HTTPException } from "hono/http-exception";
import { InputError } from "../base/errors.ts";
import { takeLock } from "../base/lock.ts";
import { writeWhole } from "../base/whole-file.ts";
import type { ScorerChoice } from "../scoring/scorer.ts";
import { Helper } from "../server/helper.ts";
import { filesOf, type Settings, STUDY_VERSION, type Study, safeFileName } from "./study.ts";

const RECORD = "study.json";
const STUDY_FOLDER = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.study$/;
const WHOLE_FOLDER = { recursive: true, force: true, maxRetries: 5 };

export const conflict = (message: string) => new HTTPException(409, { message });

/** The studies on disk, and their analyses, which run one at a time. */
export class Studies {
  /** For the short jobs that a page waits on. */
  readonly helper = new Helper();
  private loaded?: { byId: Map<string, Study>; unlock: () => void };
  private readonly analyses = new Map<Study, Helper>();
  private lastAnalysis: Promise<unknown> = Promise.resolve();
  private readonly lastChange = new WeakMap<Study, Promise<unknown>>();
  private readonly folder: string;

  constructor(
    folder: string,
    private readonly model: ScorerChoice,
  ) {
    this.folder = resolve(folder);
  }

  /** The folder is opened on first use, so that a server used only for scoring writes nothing. */
  private get byId(): Map<string, Study> {
    if (this.loaded) return this.loaded.byId;
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const unlock = takeLock(join(this.folder, "server.lock"), `The data folder (--data)`);
    const byId = new Map<string, Study>();
    try {
      for (const name of readdirSync(this.folder).filter((name) => STUDY_FOLDER.test(name))) {
        const study = readStudy(join(this.folder, name));
        if (study) byId.set(study.id, study);
      }
    } catch (error) {
      unlock();
      throw error;
    }
    this.loaded = { byId, unlock };
    for (const study of byId.values()) if (study.stage === "analyzing") this.enqueue(study);
    return byId;
  }

  /** Newest first. */
  list(): Study[] {
    return [...this.byId.values()].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  get(id: string): Study {
    const study = this.byId.get(id);
    if (!study) throw new HTTPException(404, { message: "There is no such study. It may have been deleted." });
    return study;
  }

  /** `fill` writes the input file. The study exists only once that is done. */
  async create(name: string, fill: (input: string) => Promise<void>, live = false): Promise<Study> {
    const { byId, model } = this;
    const id = randomUUID();
    const folder = join(this.folder, `${id}.study`);
    const start = { stage: "uploaded", settings: {}, sampled: false, createdAt: new Date().toISOString() } as const;
    const study: Study = { id, name: safeFileName(name), live, folder, model, ...start };
    try {
      await mkdir(dirname(filesOf(study).input), { recursive: true });
      await fill(filesOf(study).input);
      await this.update(study, {});
    } catch (error) {
      await rm(folder, WHOLE_FOLDER);
      throw error;
    }
    byId.set(id, study);
    return study;
  }

  /** Runs `change` once the study's earlier changes are done. */
  inTurn<T>(study: Study, change: () => Promise<T>): Promise<T> {
    const done = (this.lastChange.get(study) ?? Promise.resolve()).then(() => {
      this.get(study.id);
      return change();
    });
    this.lastChange.set(
      study,
      done.catch(() => {}),
    );
    return done;
  }

  /** Call it in the study's turn. */
  async update(study: Study, changes: Partial<Study>): Promise<void> {
    const { folder, progress: _, ...kept } = { ...study, ...changes };
    await writeWhole(join(folder, RECORD), JSON.stringify({ version: STUDY_VERSION, ...kept }, null, 2));
    Object.assign(study, changes);
  }

  /** Resolves once the request is on disk. `finished` resolves when the analysis ends, however it ends. */
  analyze(study: Study, settings: Settings): Promise<{ finished: Promise<void> }> {
    return this.inTurn(study, async () => {
      if (study.sampled) throw conflict("Labels belong to this analysis. Make a copy to analyze it in another way.");
      // A followed file's last report stays up meanwhile.
      const results = study.live ? study.results : undefined;
      await this.update(study, { stage: "analyzing", settings, model: this.model, results, error: undefined });
      return { finished: this.enqueue(study) };
    });
  }

  cancel(study: Study): Promise<void> {
    return this.inTurn(study, async () => {
      if (this.stopAnalysis(study)) await this.update(study, { stage: "uploaded" });
    });
  }

  remove(study: Study): Promise<void> {
    return this.inTurn(study, async () => {
      this.stopAnalysis(study);
      this.byId.delete(study.id);
      await rm(study.folder, WHOLE_FOLDER);
    });
  }

  /** An analysis under way stays marked so, and starts again with the server. */
  close(): void {
    for (const study of this.analyses.keys()) this.stopAnalysis(study);
    this.helper.stop();
    this.loaded?.unlock();
  }

  private stopAnalysis(study: Study): boolean {
    this.analyses.get(study)?.stop();
    study.progress = undefined;
    return this.analyses.delete(study);
  }

  private enqueue(study: Study): Promise<void> {
    this.stopAnalysis(study);
    const helper = new Helper();
    this.analyses.set(study, helper);
    const wanted = () => this.analyses.get(study) === helper;
    const finished = this.lastAnalysis.then(async () => {
      if (!wanted()) return;
      const outcome: Partial<Study> = await helper
        .run("analyze", study, (progress) => Object.assign(study, { progress }))
        .then(
          (results) => ({ stage: "ready", results }),
          (error: Error) => ({ stage: "failed", error: error.message }),
        );
      const record = async () => wanted() && this.stopAnalysis(study) && this.update(study, outcome);
      await this.inTurn(study, record).catch((error: Error) =>
        Object.assign(study, { stage: "failed", error: error.message }),
      );
    });
    this.lastAnalysis = finished;
    return finished;
  }
}

/** Clears away an upload that was cut short, and the copy of a file that is no longer followed. */
function readStudy(folder: string): Study | undefined {
  const path = join(folder, RECORD);
  const { version, ...study } = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : { version: 0 };
  if (version > STUDY_VERSION) throw new InputError("The data folder is from a later Tonemill. Update to open it.");
  if (version && !study.live) return { ...study, folder };
  rmSync(folder, WHOLE_FOLDER);
  return undefined;
}
