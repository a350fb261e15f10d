import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { Missing } from "./errors.ts";
import { correctShares } from "./labels.ts";
import type { Store } from "./store.ts";
import { analyzed, filesOf, findSample, isOutOfDate, type Study } from "./study.ts";

export const DOWNLOADS = ["report", "scored", "summary", "labels", "estimate", "themes", "model"] as const;

const MADE_FROM_LABELS = ["report", "summary", "estimate"];

/** No file is older than the labels, whichever tab gave them. */
export function openDownload(store: Store, given: Study, file: (typeof DOWNLOADS)[number], text?: string) {
  return store.inTurn(given, async () => {
    const study = analyzed(given);
    const sample = findSample(study, text);
    if (file === "labels" && sample) await store.tasks.run("writeLabels", { study, sample });
    if (MADE_FROM_LABELS.includes(file) && isOutOfDate(study)) await correctShares(store, study);
    const path = filesOf(study, sample?.number ?? study.samples.length + 1)[file];
    if (!existsSync(path)) throw new Missing(`This study has no ${file} yet.`);
    return { path, handle: await open(path) };
  });
}
