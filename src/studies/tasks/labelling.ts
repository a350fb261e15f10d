import { rm } from "node:fs/promises";
import { InputError } from "../../base/errors.ts";
import { sample as draw } from "../../commands/sample.ts";
import { writeTable } from "../../io/output/write.ts";
import { withTables } from "../../io/table.ts";
import { SAMPLE_COLUMNS } from "../../scored/own-output.ts";
import type { Drawing } from "../settings.ts";
import { type Analyzed, filesOf, type Sample } from "../study.ts";
import type { SampledPosts } from "../views.ts";
import { readable } from "./readable.ts";
import { readingOf } from "./stored.ts";

export interface OnSample {
  study: Analyzed;
  sample: Sample;
}

/** The sample's rows, in order, each with its label. */
export function sampledRows({ study, sample }: OnSample) {
  return withTables(filesOf(study, sample.number).sample, {}, async ([table]) => {
    const records = [];
    for await (const rows of table.batches()) for (let at = 0; at < rows.length; at++) records.push(rows.record(at));
    return records.map((record) => {
      const row = Number(record[SAMPLE_COLUMNS.row]);
      return { record, row, text: String(record.text), label: sample.labels[row] ?? null };
    });
  });
}

/** Returns all of the sample's rows. */
export async function drawSample({ study, sample, drawing }: OnSample & { drawing: Drawing }): Promise<number[]> {
  const { scored, sample: output } = filesOf(study, sample.number);
  // An earlier draw may have been cut short before it was recorded.
  if (!drawing.add) await rm(output, { force: true });
  const { multiLabel } = await draw(scored, { ...readingOf(study, sample.text), ...drawing, output });
  if (multiLabel) {
    throw new InputError("This model gives a post several labels, and the app takes one. Choose another model.");
  }
  return (await sampledRows({ study, sample })).map(({ row }) => row);
}

export async function readSample(job: OnSample): Promise<SampledPosts> {
  const rows = (await sampledRows(job)).filter(({ row }) => row in job.sample.labels);
  return { posts: rows.map(({ row, text, label }) => ({ row, text: readable(text), label })) };
}

/** Writes the file that `estimate` takes. */
export async function writeLabels(job: OnSample): Promise<string> {
  const records = (await sampledRows(job)).map(({ record, label }) => ({ ...record, label }));
  const path = filesOf(job.study, job.sample.number).labels;
  await writeTable(path, Object.keys(records[0]), records.map(Object.values));
  return path;
}
