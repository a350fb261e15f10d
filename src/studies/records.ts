// A study on disk: study.json, and a labels.json for each sample.
import { existsSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../base/errors.ts";
import { writeWhole } from "../base/whole-file.ts";
import { checkSettings } from "./settings.ts";
import { filesOf, labelsHash, type Sample, type Study } from "./study.ts";

const VERSION = 2;
const DAMAGED = "This study's settings were damaged. Its file and labels are safe: check the columns, and analyze it.";

export const WHOLE_FOLDER = { recursive: true, force: true, maxRetries: 5 };

const readJson = async (path: string) => JSON.parse(await readFile(path, "utf8"));

export function writeRecord(study: Study): Promise<void> {
  const { folder: _, samples: _samples, live: _live, progress: _progress, ...kept } = study;
  return writeWhole(filesOf(study).record, JSON.stringify({ version: VERSION, ...kept }, null, 2));
}

export function writeSample(study: Study, { number, ...kept }: Sample): Promise<void> {
  return writeWhole(filesOf(study, number).answers, JSON.stringify({ version: VERSION, ...kept }));
}

async function readSamples(study: Study): Promise<Sample[]> {
  const samples = [];
  for (let number = 1; existsSync(filesOf(study, number).answers); number++) {
    const { text, sheet, labels } = await readJson(filesOf(study, number).answers);
    samples.push({ number, text: text ?? (await textOfVersion1(study)), sheet, labels });
  }
  return samples;
}

/** Version 1 had one text column, and named it only in its summary, followed by any paths that stood in for it. */
async function textOfVersion1({ folder }: Study): Promise<string> {
  const { text } = (await readJson(join(folder, "results", "summary.json"))).run.columns;
  return text.replace(/^([a-z][\w.=]*)(, [\w.=]+)+$/, "$1");
}

// biome-ignore lint/suspicious/noExplicitAny: the old record has no type of its own.
async function fromVersion1({ sampled: _, model, error, results, ...record }: any): Promise<Study> {
  const settings = checkSettings(record.settings);
  const study: Study = { ...record, settings, problem: error && new InputError(error).toData() };
  if (!results) return study;
  const { estimated, ...kept } = results;
  const texts = [{ column: await textOfVersion1(study), scored: results.scored }];
  const correctedWith = estimated ? labelsHash(study) : undefined;
  return { ...study, results: { ...kept, folder: "results", texts, settings, model, correctedWith } };
}

/** What can be known of a study without its record. */
async function recovered(folder: string): Promise<Study> {
  const [name] = (await readdir(join(folder, "input"))).filter((file) => !file.startsWith("."));
  const createdAt = (await stat(join(folder, "input", name))).mtime.toISOString();
  const problem = new InputError(DAMAGED).toData();
  const id = basename(folder, ".study");
  return { id, name, createdAt, stage: "failed", settings: {}, problem, folder, samples: [] };
}

/** Undefined for an upload that was cut short, which is cleared away. It fails for a study that cannot be opened. */
export async function readStudy(folder: string): Promise<Study | undefined> {
  const { version, live, ...record } = Object(await readJson(join(folder, "study.json")).catch(() => undefined));
  if (version > VERSION) throw new InputError("It is from a later Tonemill. Update to open it.");
  const unfinished = (await readdir(folder)).every((name) => name === "input" || name.startsWith("."));
  // Version 1 kept nothing of a followed file.
  if (unfinished || live) return void (await rm(folder, WHOLE_FOLDER));

  const found: Study = version ? { ...record, folder } : await recovered(folder);
  found.samples = await readSamples(found);
  if (version === VERSION) return found;
  const study = version ? await fromVersion1(found) : found;
  for (const sample of study.samples) await writeSample(study, sample);
  await writeRecord(study);
  return study;
}

/** Removes the results and adapted models that the study has moved on from. */
export async function removeOutdated({ folder, results, adaptation }: Study): Promise<void> {
  const kept = [results?.folder, results?.adaptation?.folder, adaptation?.folder];
  for (const name of await readdir(folder)) {
    if (/^(results|adapted)/.test(name) && !kept.includes(name)) await rm(join(folder, name), WHOLE_FOLDER);
  }
}
