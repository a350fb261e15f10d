// Runs each example of a manual in a folder of its own, with small made-up files under the names that it uses.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, expect, it } from "vitest";
import { writeTable } from "../../src/io/output/write.ts";
import { contrasts } from "./aspects.ts";
import { CLI, ROOT, scratchFolder, tonemill } from "./command.ts";
import { labelledRows } from "./labelled.ts";
import { blocks } from "./manual.ts";
import { startServer } from "./serving.ts";

const scratch = scratchFolder();
const files = join(scratch, "files");
const FILL_LABELS = `sed -i '2,$ s/,$/,neutral/' labels.csv`;
const STARS = { negative: 1, neutral: 3, positive: 5 };
let server = { url: "", stop() {} };

/** Lines that need a live service or a GPU, or never end. Their commands have tests of their own. */
const NOT_RUN = /^(npx )?tonemill (collect|serve)|^npm |TONEMILL_ONNXRUNTIME|--device cuda/;

const asScript = (code) =>
  code
    .replaceAll("\\\n", "")
    .replace(/^# Fill in the label column.*/m, () => FILL_LABELS)
    .split("\n")
    .filter((line) => line && !NOT_RUN.test(line))
    .join("\n")
    .replaceAll("npx tonemill", "tonemill")
    .replace(/hf:(owner|cardiffnlp)\/\S+/g, "model.tm")
    .replace(/^tonemill reproduce .*/gm, "$& --quick")
    .replace(/^tonemill spark .*/gm, "$& --dry-run");

/** A comment that is a JSON value states what its line gives. */
function asModule(code) {
  const checked = code
    .replace(/^\/\/ Later, with the labels.*/m, () => `execSync(${JSON.stringify(FILL_LABELS)});`)
    .replace(/^(?!const )(.+); \/\/ ("[^"]*"|\["[^\]]*\])$/gm, "assert.deepEqual($1, $2);");
  const given = `import assert from "node:assert/strict"; import { execSync } from "node:child_process";
    const validationError = (rate) => Math.abs(rate - 0.01);\n`;
  return given + transformSync(checked, { loader: "ts" }).code;
}

async function writeFiles() {
  const rows = labelledRows(450).map((row, at) => ({ ...row, at }));
  const tables = {
    "text,label": [
      ["labelled.csv", "new.csv", "newer.csv", "covidsenti.csv", "covidsenti/all.jsonl", "senwave-11/all.jsonl"],
      ["sentiment140/train.jsonl", "amazon-fine-food/all.jsonl", "reviews.csv"],
    ].flat(),
    "text,created_at,product,location": [
      "posts.csv",
      "posts.parquet",
      "unlabelled.csv",
      "covid19_tweets.csv",
      "reviews.xlsx",
    ],
    "text,Score": ["Reviews.csv"],
    body: ["part-1.jsonl", "part-2.jsonl"],
  };
  for (const [header, names] of Object.entries(tables)) {
    const columns = header.split(",");
    const cells = rows.map(({ text, label, at }) => {
      const day = new Date(Date.UTC(2024, 2, 1 + (at % 28))).toISOString();
      const location = ["Kenya", "India", "Canada", "Peru", ""][at % 5];
      const all = {
        location,
        text,
        body: text,
        label,
        Score: STARS[label],
        created_at: day,
        product: at % 2 ? "bus" : "tram",
      };
      return columns.map((name) => all[name]);
    });
    for (const name of names) {
      mkdirSync(dirname(join(files, name)), { recursive: true });
      await writeTable(join(files, name), columns, cells);
    }
  }
  const marked = contrasts().map((row) => JSON.stringify(row));
  writeFileSync(join(files, "marked.jsonl"), marked.join("\n"));
}

beforeAll(async () => {
  await writeFiles();
  cpSync(join(ROOT, "examples"), join(files, "examples"), { recursive: true });
  for (const line of [
    "analyze posts.csv -o out",
    "train marked.jsonl --recipe aspect-tagger -o hotels.tm",
    ...["model", "old", "my-finetuned"].map((name) => `train labelled.csv --recipe svm -o ${name}.tm`),
  ]) {
    expect(tonemill(line.split(" "), { cwd: files })).toMatchObject({ status: 0 });
  }
  mkdirSync(join(scratch, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(scratch, "node_modules/tonemill"));
  symlinkSync(CLI, join(scratch, "node_modules/.bin/tonemill"));
  server = await startServer(["--data", join(scratch, "studies")]);
});
afterAll(() => server.stop());

function run(program, args) {
  const cwd = mkdtempSync(join(scratch, "example-"));
  cpSync(files, cwd, { recursive: true });
  const env = {
    ...process.env,
    PATH: join(scratch, "node_modules/.bin") + delimiter + process.env.PATH,
    TONEMILL_CACHE: join(scratch, "cache"),
  };
  return expect(promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 })).resolves.toBeDefined();
}

export function testExamples(pages, read) {
  const examples = (language, prepare) =>
    pages
      .flatMap((page) => blocks(page, language, read).map((code, at) => [page, at + 1, prepare(code)]))
      .filter(([, , code]) => code);

  it.each(examples("sh", asScript))("%s: shell example %i", (_page, _at, script) => {
    const served = script.replace("curl http://127.0.0.1:7878", `curl --fail --noproxy '*' ${server.url}`);
    return run("bash", ["-e", "-o", "pipefail", "-c", served]);
  });

  const ofTheLibrary = (code) => /from "tonemill(\/core)?"/.test(code) && !code.includes("?url") && asModule(code);
  it.each(examples("js|ts", ofTheLibrary))("%s: library example %i", (_page, _at, code) =>
    run(process.execPath, ["--input-type=module", "--eval", code]),
  );

  const wholeRecipe = (code) => code.includes('"model": {') && code;
  it.each(examples("json", wholeRecipe))("%s: recipe %i", (_page, _at, recipe) =>
    run("bash", ["-c", 'echo "$0" > mine.json && tonemill recipes mine.json', recipe]),
  );
}
