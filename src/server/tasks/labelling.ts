import { InputError } from "../../base/errors.ts";
import { estimateForReport, writeEstimate } from "../../estimates/estimate.ts";
import { sample } from "../../estimates/sample.ts";
import { writeTable } from "../../io/output/write.ts";
import { openTable } from "../../io/table.ts";
import { writeFindings } from "../../scoring/findings-files.ts";
import { filesOf, type Study } from "../../studies/study.ts";
import { readAnswers, writeAnswers } from "../answers.ts";
import type { Corrected, Sample } from "../shapes.ts";
import { asWritten, readingOf, readSummary } from "./stored.ts";

async function sampleRecords(study: Study): Promise<Record<string, unknown>[]> {
  const records = [];
  for await (const rows of (await openTable(filesOf(study).sample)).batches()) {
    for (let row = 0; row < rows.length; row++) records.push(rows.record(row));
  }
  return records;
}

export async function drawSample(study: Study, size: number): Promise<void> {
  const files = filesOf(study);
  const { multiLabel } = await sample(files.scored, { ...readingOf(study), size, output: files.sample });
  if (multiLabel) {
    throw new InputError(
      "This model gives a post several labels, and the app takes one. Use `tonemill sample` instead.",
    );
  }
  await writeAnswers(study, Object.fromEntries((await sampleRecords(study)).map(({ tm_row }) => [tm_row, null])));
}

export async function readSample(study: Study): Promise<Sample> {
  const [records, answers] = await Promise.all([sampleRecords(study), readAnswers(study)]);
  const posts = records.map(({ tm_row, text }) => ({
    row: Number(tm_row),
    text: asWritten(study, String(text)),
    label: answers[String(tm_row)],
  }));
  return { posts };
}

/** Writes the file that `tonemill estimate --labels` takes. */
export async function writeLabels(study: Study): Promise<void> {
  const [records, answers] = await Promise.all([sampleRecords(study), readAnswers(study)]);
  const labelled = records.map((record) => ({ ...record, label: answers[String(record.tm_row)] }));
  await writeTable(filesOf(study).labels, Object.keys(labelled[0]), labelled.map(Object.values));
}

export async function correctShares(study: Study): Promise<Corrected> {
  const answers = Object.values(await readAnswers(study));
  if (!answers.some(Boolean)) throw new InputError("No post has a label yet.");
  await writeLabels(study);
  const files = filesOf(study);
  const options = { ...readingOf(study), labels: files.labels };
  const summary = await readSummary(study);
  const estimate = await estimateForReport(files.scored, summary, options);
  const { overall, model, rows } = estimate;
  await writeEstimate(files.estimate, { by: [], groups: [overall] }, []);
  await writeFindings(files.results, { ...summary, estimate });

  const skipped = answers.filter((label) => label === "").length;
  const notes = [
    overall.note && `There is no estimate yet: ${overall.note}.`,
    skipped && `Skipped posts (${skipped}) are taken to be like the labelled ones.`,
    rows.unscored && `Rows that could not be scored (${rows.unscored.toLocaleString("en")}) are not in these shares.`,
  ];
  return {
    labelled: overall.labelled,
    accuracy: model.accuracy?.estimate,
    shares: overall.shares.map(({ label, rawShare, corrected }) => ({ label, raw: rawShare, corrected })),
    notes: notes.filter((note) => typeof note === "string"),
  };
}
