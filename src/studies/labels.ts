// Drawing and growing a study's samples, saving labels, and what is made from them.
import { InputError, unknownChoice } from "../base/errors.ts";
import { formatCount } from "../base/wording.ts";
import { newFolderName } from "./analyses.ts";
import { Conflict, Missing } from "./errors.ts";
import { LARGEST_SAMPLE } from "./limits.ts";
import { writeSample } from "./records.ts";
import type { Drawing } from "./settings.ts";
import type { Store } from "./store.ts";
import type { Studies } from "./studies.ts";
import { type Analyzed, findSample, labelsHash, type Sample, sampleOf, textColumn } from "./study.ts";

async function save(study: Analyzed, sample: Sample): Promise<void> {
  await writeSample(study, sample);
  study.samples[sample.number - 1] = sample;
}

/** Draws a sample of `size` posts, or adds `add` posts to the one there is. */
export function drawSample(store: Store, study: Analyzed, text: string | undefined, drawing: Drawing): Promise<void> {
  return store.inTurn(study, async () => {
    if (study.follows) throw new Conflict("A growing file cannot be sampled. Make a copy of it first.");
    if (!drawing.add && findSample(study, text)) throw new Conflict("This study already has a sample.");
    const sample = drawing.add
      ? sampleOf(study, text)
      : { number: study.samples.length + 1, text: textColumn(study, text), sheet: study.results.sheet, labels: {} };
    if (Object.keys(sample.labels).length + (drawing.add ?? drawing.size ?? 0) > LARGEST_SAMPLE)
      throw new InputError(`A sample can hold ${formatCount(LARGEST_SAMPLE)} posts at most.`, { code: "over_limit" });
    const rows = await store.tasks.run("drawSample", { study, sample, drawing });
    await save(study, {
      ...sample,
      labels: { ...Object.fromEntries(rows.map((row) => [row, null])), ...sample.labels },
    });
  });
}

export interface LabelChange {
  text?: string;
  row: string;
  label: string;
  /** The label that its giver saw. The change is refused if the post has had another since. */
  was?: string | null;
}

export function saveLabel(store: Store, study: Analyzed, { text, row, label, was }: LabelChange): Promise<void> {
  return store.inTurn(study, async () => {
    const sample = sampleOf(study, text);
    const classes = study.results.classes.map((entry) => entry.label);
    if (label && !classes.includes(label)) throw unknownChoice("label", label, classes, "label");
    const saved = sample.labels[row];
    if (saved === undefined) throw new Missing(`Row ${row} is not in the sample.`);
    if (was !== undefined && saved !== was && saved !== label)
      throw new Conflict(`That post was ${saved ? `labelled ${saved}` : "skipped"} in another tab, and stays so.`);
    await save(study, { ...sample, labels: { ...sample.labels, [row]: label } });
  });
}

/** Brings the report, the summary and the corrected shares up to the labels. Call it in the study's turn. */
export async function correctShares(store: Store, study: Analyzed) {
  const outcomes = await store.tasks.run("correctShares", { study });
  const uncorrected = outcomes.find(({ problem }) => problem)?.problem;
  await store.update(study, { results: { ...study.results, correctedWith: labelsHash(study), uncorrected } });
  return outcomes;
}

/** Adapts the built-in model to a sample's labels. If that agrees with them more often, the study moves to it. */
export async function adaptModel({ store, analyses }: Studies, study: Analyzed, text?: string): Promise<void> {
  const isBetter = await store.inTurn(study, async () => {
    if (study.stage === "analyzing") throw new Conflict("Wait for the analysis to end, or stop it.");
    const job = { study, sample: sampleOf(study, text), folder: newFolderName("adapted") };
    const adaptation = await store.tasks.run("adaptModel", job);
    await store.update(study, { adaptation });
    // It was compared with the built-in model only, so it takes the place of no other.
    const { model = "sentiment" } = study.results.model;
    return adaptation.accuracy > adaptation.quickAccuracy && (model === "sentiment" || study.results.adaptation);
  });
  if (isBetter) await analyses.start(study, { ...study.results.settings, model: "adapted" });
}
