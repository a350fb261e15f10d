import { randomUUID } from "node:crypto";
import { InputError } from "../base/errors.ts";
import { removeOutdated } from "./records.ts";
import type { Settings } from "./settings.ts";
import { newTaskProcess, type Store } from "./store.ts";
import { filesOf, type ModelChoice, problemIn, type Study } from "./study.ts";
import { applied } from "./themes.ts";

export const newFolderName = (kind: "results" | "adapted") => `${kind}-${randomUUID().slice(0, 8)}`;

/** Runs the studies' analyses, one at a time. Each has a process of its own, so that it can be stopped at once. */
export class Analyses {
  private readonly running = new Map<Study, ReturnType<typeof newTaskProcess>>();
  private last: Promise<unknown> = Promise.resolve();

  /** An analysis that was under way when the server stopped starts again. */
  constructor(
    private readonly store: Store,
    readonly serverModel: ModelChoice,
  ) {
    for (const study of store.list()) if (study.stage === "analyzing" && !study.follows) this.enqueue(study);
  }

  /**
   * Resolves once the request is on disk. `finished` resolves when the analysis ends, however it ends.
   * Without `settings` it is the same analysis again, so an open question stays in view.
   */
  start(study: Study, settings?: Settings): Promise<{ finished: Promise<void> }> {
    return this.store.inTurn(study, async () => {
      if (settings?.model === "adapted" && !study.adaptation)
        throw new InputError("This study has no adapted model yet. Label a sample first.", { option: "model" });
      await this.store.update(study, { stage: "analyzing", ...(settings && { settings, problem: undefined }) });
      return { finished: this.enqueue(study) };
    });
  }

  /** Goes back to the last results, with the settings that made them. */
  cancel(study: Study): Promise<void> {
    return this.store.inTurn(study, async () => {
      if (!this.stop(study)) return;
      const { results } = study;
      const back: Partial<Study> = results ? { stage: "ready", settings: results.settings } : { stage: "uploaded" };
      await this.store.update(study, { ...back, problem: undefined });
    });
  }

  /** Leaves the study marked as it is. */
  stop(study: Study): boolean {
    this.running.get(study)?.stop();
    study.progress = undefined;
    return this.running.delete(study);
  }

  private modelFor(study: Study): ModelChoice {
    const name = study.settings.model;
    return { ...this.serverModel, model: name === "adapted" ? filesOf(study).model : (name ?? this.serverModel.model) };
  }

  private enqueue(study: Study): Promise<void> {
    this.stop(study);
    const tasks = newTaskProcess();
    this.running.set(study, tasks);
    const wanted = () => this.running.get(study) === tasks;
    const finished = this.last.then(async () => {
      if (!wanted()) return;
      const job = { study, model: this.modelFor(study), folder: newFolderName("results") };
      const { codebook, settings } = study;
      // A followed file's themes may be edited while it is being analyzed.
      const themesNow = () =>
        settings.themes && codebook && codebook === study.codebook ? applied(codebook) : study.codebook;
      const outcome = await tasks
        .run("analyze", job, (progress) => wanted() && Object.assign(study, { progress }))
        .then(
          (results): Partial<Study> => ({ stage: "ready", results, problem: undefined, codebook: themesNow() }),
          (error: Error): Partial<Study> => ({ stage: "failed", problem: problemIn(study, error) }),
        );
      await this.store
        .inTurn(study, async () => wanted() && this.stop(study) && this.record(study, outcome))
        .catch((error: Error) => Object.assign(study, { stage: "failed", problem: problemIn(study, error) }));
    });
    this.last = finished;
    return finished;
  }

  private async record(study: Study, outcome: Partial<Study>): Promise<void> {
    await this.store.update(study, outcome);
    // A page may still be reading the old results. Any that are left go after the next analysis.
    await this.store.tasks.settled;
    await removeOutdated(study).catch(() => {});
  }
}
