// No command replaces a file that is neither empty nor its own earlier output, unless it is forced to.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { analyze, compare, estimate, evaluate, sample, score, train, tune } from "../src/index.ts";
import { withFindingsFolder, writeFindings } from "../src/scoring/findings-files.ts";
import { until } from "./support/collecting.ts";
import { CLI, scratchFolder, tonemill } from "./support/command.ts";

const root = scratchFolder();
const fresh = () => mkdtempSync(join(root, "case-"));
const put = (path, content) => {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
};
const stored = (name) => gunzipSync(readFileSync(`test/fixtures/labels/${name}.csv.gz`)).toString();
const [oldScored, filledIn] = [stored("scored"), stored("plain")];
const [scored, labels] = [put(join(root, "scored.csv"), oldScored), put(join(root, "labels.csv"), filledIn)];
const rows = Array.from({ length: 40 }, (_, at) => ({
  text: `${at % 2 ? "a lovely" : "a horrid"} day, number ${at}`,
  label: at % 2 ? "positive" : "negative",
}));
const quick = { model: "vader", threads: 1 };
const refusal = { code: "would_overwrite" };
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));

const intoFolder = (path, more) => analyze(rows, { ...quick, to: "csv", output: dirname(path), ...more });
test.each([
  ...["csv", "jsonl", "json", "xlsx", "parquet", "tsv.gz"].map((ending) => [
    `score, ${ending}`,
    `a.${ending}`,
    (output, more) => score(rows, { ...quick, output, ...more }),
  ]),
  ...["scored.csv", "summary.json", "report.html"].map((name) => [`analyze, ${name}`, name, intoFolder]),
  ["sample", "a.csv", (output, more) => sample(scored, { size: 10, output, ...more })],
  ["estimate", "a.csv", (output, more) => estimate(scored, { labels, output, ...more })],
  ["train", "a.csv", (output, more) => train(rows, { recipe: "svm", threads: 1, output, ...more })],
  ["tune", "a.csv", (output, more) => tune(rows, { recipe: "svm", trials: 2, threads: 1, output, ...more })],
  ["evaluate", "a.csv", (report, more) => evaluate(rows, { model: "vader", report, ...more })],
  ["compare", "a.csv", (report, more) => compare(rows, { recipes: ["svm", "vader"], threads: 1, report, ...more })],
])("%s: spares labels and raw posts, and replaces its own output", async (_, name, run) => {
  const path = join(fresh(), name);
  for (const content of [filledIn, "text,date\nmy only copy,2024-01-01\n"]) {
    put(path, content);
    await expect(run(path)).rejects.toMatchObject({ ...refusal, option: "force" });
    expect(contentsOf(dirname(path))).toEqual({ [name]: content });
  }
  chmodSync(path, 0o600);
  await run(path, { force: true });
  await run(path);
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("worker spares a report of the user's", async () => {
  const output = dirname(put(join(fresh(), "report.html"), "<p>Mine</p>"));
  const counts = tonemill(["worker", "--tally", "--model", "vader"], { input: '{"text":"good"}\n' })
    .stdout.trim()
    .split("\n")
    .at(-1);
  expect(tonemill(["worker", "--merge", "-o", output], { input: `${counts}\n` })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(contentsOf(output)).toEqual({ "report.html": "<p>Mine</p>" });
});

test("a scored file of release 0.1 counts as own output, but not once labels are added to it", async () => {
  await score(rows, { ...quick, output: put(join(fresh(), "old.csv"), oldScored) });
  await score(rows, { ...quick, output: put(join(fresh(), "empty.csv"), "") });
  const labelled = put(join(fresh(), "a.csv"), "text,tm_label,tm_score,tm_status,mine\ngood,positive,1,ok,neutral\n");
  await expect(score(rows, { ...quick, output: labelled })).rejects.toMatchObject(refusal);

  const output = join(fresh(), "a.csv");
  for (let round = 0; round < 2; round++) await score(labels, { ...quick, output, replace: true });
  await expect(score(rows, { ...quick, output })).rejects.toMatchObject(refusal);
});

test("not even force replaces what the command reads", async () => {
  const lexicon = put(join(fresh(), "lex.tsv"), "lovely\tjoy\t1\n");
  await expect(score(rows, { emotions: lexicon, output: lexicon, force: true })).rejects.toMatchObject(refusal);
  await expect(estimate(scored, { labels, output: labels, force: true })).rejects.toMatchObject(refusal);
});

test("train deletes only its own files from the folder of checkpoints", async () => {
  const output = join(fresh(), "a.tm");
  put(join(`${output}.checkpoints`, "notes.txt"), "mine");
  await train(rows, { recipe: "svm", threads: 1, output });
  expect(contentsOf(`${output}.checkpoints`)).toEqual({ "notes.txt": "mine" });
});

test("themes.csv is replaced only while it is as it was written", async () => {
  const output = fresh();
  const summary = await analyze(rows, { ...quick, output });
  const write = (content) =>
    withFindingsFolder(output, { editable: ["themes.csv"] }, () =>
      writeFindings(output, summary, { editable: { "themes.csv": content } }),
    );
  await write("name\nPrice\n");
  await analyze(rows, { ...quick, output });
  await write("name\nStaff\n");
  put(join(output, "themes.csv"), "name\nOur staff\n");
  await expect(write("name\nPrice\n")).rejects.toMatchObject(refusal);
});

test.skipIf(process.platform === "win32")("when the report does not fit on the disk, no file changes", async () => {
  const output = fresh();
  await analyze(rows, { ...quick, to: "csv", output });
  const before = contentsOf(output);
  const input = put(join(fresh(), "other.csv"), "text\nsomething good\n");
  // The limit is in blocks of 512 or 1,024 bytes: enough for the summary, and not for the report.
  const script = `ulimit -f 12; exec "$0" "$1" analyze "$2" -o "$3" --model vader`;
  expect(spawnSync("sh", ["-c", script, process.execPath, CLI, input, output], { encoding: "utf8" }).stderr).toMatch(
    /disk is full/,
  );
  // It is kept for a run that resumes.
  rmSync(join(output, ".scored.csv.partial"), { recursive: true, force: true });
  expect(contentsOf(output)).toEqual(before);
});

test.each([
  ["analyze", "", ".scored.csv.partial"],
  ["score", "a.csv", ".a.csv.partial"],
])("a second %s into the same place is refused, and the first ends well", async (command, name, draft) => {
  const folder = fresh();
  const output = join(folder, name);
  const first = spawn(process.execPath, [
    CLI,
    command,
    "-",
    "-o",
    output,
    "--model",
    "vader",
    "--time",
    "none",
    "--text",
    "text",
  ]);
  onTestFinished(() => void first.kill("SIGKILL"));
  const ended = once(first, "close");
  first.stdin.write(`text,id\n${"this is a good day,1\n".repeat(50)}`);
  await until(() => existsSync(join(folder, draft)));
  await expect({ analyze, score }[command](rows, { ...quick, output })).rejects.toMatchObject({ code: "in_use" });
  first.stdin.end();
  expect(await ended).toEqual([0, null]);
  expect(readdirSync(folder).filter((each) => each.startsWith("."))).toEqual([]);
});

test("a scored workbook that has been given a second sheet is the user's", async () => {
  const sheet = (name, ...cells) => ({ sheet: name, data: cells.map((row) => row.map((value) => ({ value }))) });
  const results = sheet("Sheet1", ["text", "tm_label", "tm_status"], ["a lovely day", "positive", "ok"]);
  const [alone, withNotes] = [join(fresh(), "a.xlsx"), join(fresh(), "a.xlsx")];
  await writeWorkbook([results]).toFile(alone);
  await writeWorkbook([results, sheet("Totals", ["share"], [1])]).toFile(withNotes);
  await score(rows, { ...quick, output: alone });
  await expect(score(rows, { ...quick, output: withNotes })).rejects.toMatchObject(refusal);
});
