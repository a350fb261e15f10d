// Themes against people's labels and against BERTopic, through the command. A post with no theme counts as wrong, and
// for NMI all such posts are one group, as BERTopic's outliers are.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readDataSet } from "../../scripts/data-sets.ts";
import { pythonWith } from "../../scripts/python.ts";
import { packageFile } from "../../src/base/package.ts";
import { sum } from "../../src/math/sum.ts";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";
import { normalizedMutualInformation } from "../mutual-information.ts";
import { THREADS } from "../transformers-peer.ts";

const ENCODER = "sentence-transformers/all-MiniLM-L6-v2";
const OFF_TOPIC_POSTS = 300;
const RESTAURANT_CODES = [
  { name: "food", description: "The taste and quality of the dishes and drinks" },
  { name: "service", description: "How the waiters and staff treated the guests, and how fast" },
  { name: "ambiance", description: "The atmosphere, decor and setting of the restaurant" },
  { name: "noise", description: "How loud or quiet it was" },
];

const percent = <Item>(items: Item[], holds: (item: Item, at: number) => unknown) =>
  (100 * items.filter(holds).length) / items.length;

function writeRows(bench: Bench, name: string, rows: object[]): string {
  const path = join(bench.scratch, `themes-${name}.jsonl`);
  writeFileSync(path, rows.map((row) => JSON.stringify(row)).join("\n"));
  return path;
}

function themesOf(bench: Bench, texts: string[], flags: string[], repeats = 1) {
  const [input, output] = [
    writeRows(
      bench,
      "posts",
      texts.map((text) => ({ text })),
    ),
    join(bench.scratch, "themes-scored.jsonl"),
  ];
  rmSync(output, { force: true });
  const timing = timeProcess(bench, [...TONEMILL, "score", input, "--threads", `${THREADS}`, "-o", output, ...flags], {
    repeats,
  });
  const lines = readFileSync(output, "utf8").trim().split("\n");
  return { ...timing, themes: lines.map((line): string[] => JSON.parse(line).tm_themes ?? []) };
}

function finding(bench: Bench): void {
  const rows = readDataSet(bench.data, "banking77/test");
  const [texts, truth] = [rows.map(({ text }) => text), rows.map(({ label }) => label)];
  const ours = themesOf(bench, texts, ["--theme-count", "77"], bench.repeats);
  const record = (tool: string, found: unknown[], seconds: number) => {
    const [NMI, none] = [100 * normalizedMutualInformation(truth, found), percent(found, (theme) => theme === -1)];
    bench.record({ tool, NMI, "no theme, %": none, seconds, "times Tonemill's": seconds / ours.seconds });
  };
  record(
    "Tonemill",
    ours.themes.map(([first]) => first ?? -1),
    ours.seconds,
  );
  const path = join(bench.scratch, "themes-texts.json");
  writeFileSync(path, JSON.stringify(texts));
  const peer = [pythonWith("bertopic"), packageFile("bench/peers/bertopic_peer.py"), path, ENCODER, "77"];
  for (const clusterer of ["hdbscan", "kmeans"]) {
    const { stdout, seconds } = timeProcess(bench, [...peer, clusterer, `${THREADS}`]);
    record(`BERTopic, ${clusterer}`, JSON.parse(stdout), seconds);
  }
}

/** Tweets on other matters are mixed into the file. */
function applying(bench: Bench, set: string, codes: object[], truth: string[][]): void {
  const texts = readDataSet(bench.data, set).map(({ text }) => text);
  const offTopic = readDataSet(bench.data, "tweeteval-sentiment/test").slice(0, OFF_TOPIC_POSTS);
  const { themes } = themesOf(
    bench,
    [...texts, ...offTopic.map(({ text }) => text)],
    ["--themes", writeRows(bench, "codes", codes)],
  );
  const found = themes.slice(0, texts.length);
  const right = sum(found.map((names, row) => names.filter((name) => truth[row].includes(name)).length));
  bench.record({
    codebook: set,
    "first theme right, %": percent(found, ([first], row) => truth[row].includes(first)),
    "micro-F1": (200 * right) / (found.flat().length + truth.flat().length),
    "off-topic posts with a theme, %": percent(themes.slice(texts.length), ({ length }) => length),
  });
}

export function run(bench: Bench): void {
  const intents = readDataSet(bench.data, "banking77/test").map(({ label }) => [label]);
  applying(
    bench,
    "banking77/test",
    [...new Set(intents.flat())].map((name) => ({ name })),
    intents,
  );
  const reviews = readDataSet(bench.data, "cebab/test") as { categories?: { category: string }[] }[];
  const categories = reviews.map(({ categories = [] }) => categories.map(({ category }) => category));
  applying(bench, "cebab/test", RESTAURANT_CODES, categories);
  finding(bench);
}
