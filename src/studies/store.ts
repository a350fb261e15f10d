import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { takeLock } from "../base/lock.ts";
import { Missing } from "./errors.ts";
import { readStudy, WHOLE_FOLDER, writeRecord } from "./records.ts";
import { filesOf, type Study, safeFileName } from "./study.ts";
import type { StudyTasks } from "./study-tasks.worker.ts";
import { TaskProcess } from "./task-process.ts";

const STUDY_FOLDER = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.study$/;

export const newTaskProcess = () => new TaskProcess<StudyTasks>("study-tasks");

/** The studies of one data folder. */
export class Store {
  /** For the short jobs that a page waits on. */
  readonly tasks = newTaskProcess();
  /** Folders that could not be opened, and were left as they are. */
  readonly unreadable: { folder: string; reason: string }[] = [];
  private readonly byId = new Map<string, Study>();
  private readonly lastChange = new WeakMap<Study, Promise<unknown>>();

  private constructor(
    private readonly folder: string,
    private readonly unlock: () => unknown,
  ) {}

  static async open(path: string): Promise<Store> {
    const folder = resolve(path);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const names = (await readdir(folder)).filter((name) => STUDY_FOLDER.test(name));
    const store = new Store(folder, await takeLock(join(folder, "server.lock"), "The data folder"));
    for (const name of names) {
      await readStudy(join(folder, name)).then(
        (study) => study && store.byId.set(study.id, study),
        (error) => {
          const reason = error instanceof InputError ? error.message : "One of its files is damaged.";
          store.unreadable.push({ folder: name, reason });
        },
      );
    }
    return store;
  }

  /** Newest first. */
  list(): Study[] {
    return [...this.byId.values()].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  get(id: string): Study {
    const study = this.byId.get(id);
    if (!study) throw new Missing("There is no such study. It may have been deleted.");
    return study;
  }

  /** `fill` writes its files. The study exists only once that is done. */
  async create(given: Pick<Study, "name"> & Partial<Study>, fill: (study: Study) => Promise<void>): Promise<Study> {
    const id = randomUUID();
    const folder = join(this.folder, `${id}.study`);
    const start = { id, folder, createdAt: new Date().toISOString(), settings: {}, samples: [] };
    const study: Study = { ...start, stage: "uploaded", ...given, name: safeFileName(given.name) };
    try {
      await mkdir(dirname(filesOf(study).input), { recursive: true, mode: 0o700 });
      await fill(study);
      await writeRecord(study);
    } catch (error) {
      await rm(folder, WHOLE_FOLDER);
      throw error;
    }
    this.byId.set(id, study);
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
    await writeRecord({ ...study, ...changes });
    Object.assign(study, changes);
  }

  remove(study: Study): Promise<void> {
    return this.inTurn(study, async () => {
      this.byId.delete(study.id);
      await rm(study.folder, WHOLE_FOLDER);
    });
  }

  async close(): Promise<void> {
    this.tasks.stop();
    await this.unlock();
  }
}
