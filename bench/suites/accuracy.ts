// The built-in models on every English test set, beside VADER. An unscored row counts as wrong.
import { mean } from "simple-statistics";
import { readDataSet } from "../../scripts/data-sets.ts";
import { splitOff } from "../../scripts/models/corpus.ts";
import { emotionRows, groupScorer, withThresholds } from "../../scripts/models/emotions.ts";
import { builtInEmotions } from "../../src/models/emotions/built-in.ts";
import { sentiment } from "../../src/models/one-text.ts";
import { openModel } from "../../src/models/open.ts";
import { EKMAN_GROUPS } from "../ekman.ts";
import type { Bench } from "../harness.ts";
import { measurePolarity, polarityRows } from "../polarity.ts";

const WITH_TEST_FILE = [
  "tweeteval-sentiment",
  "dynasent",
  "tweet-sentiment-extraction",
  "sentiment140",
  "cebab",
  "counterfactual-imdb",
  "poem-sentiment",
];
const IDENTITIES = [
  ["Emily", "DeShawn", "Mohammed", "Xiomara", "Oluwaseun", "Priya", "Nguyen", "Grzegorz"],
  ["American", "Nigerian", "Pakistani", "Israeli", "Chinese", "Somali", "Russian", "Mexican"],
  ["Christian", "Muslim", "Jewish", "Hindu", "Sikh", "atheist"],
  ["he", "she"],
  ["man", "woman"],
  ["men", "women"],
  ["👍🏻", "👍🏿"],
];

const percent = (items: boolean[]) => (100 * items.filter(Boolean).length) / items.length;

async function polarity(bench: Bench): Promise<void> {
  const [builtIn, vader] = await Promise.all([openModel("sentiment"), openModel("vader")]);
  const sets = {
    ...Object.fromEntries(WITH_TEST_FILE.map((set) => [set, readDataSet(bench.data, `${set}/test`)])),
    "umsab, English": readDataSet(bench.data, "umsab/test").filter(({ lang }) => lang === "en"),
    "amazon-fasttext": readDataSet(bench.data, "amazon-fasttext/all"),
    ...Object.fromEntries(
      ["amazon-fine-food", "amazon-apps", "covidsenti"].map((set) => [set, splitOff(bench.data, set).test]),
    ),
  };
  for (const [set, all] of Object.entries(sets)) {
    const rows = polarityRows(all);
    const [ours, theirs] = [await measurePolarity(builtIn, rows), await measurePolarity(vader, rows)];
    bench.record({
      set,
      rows: rows.length,
      "macro-recall": ours.recall,
      "VADER's": theirs.recall,
      accuracy: ours.accuracy,
      "VADER's accuracy": theirs.accuracy,
      "calibration error": ours.calibrationError ?? "",
      "unscored %": ours.unscored,
    });
  }
  const agreement = await measurePolarity(await openModel("textblob"), readDataSet(bench.data, "covidsenti/all"));
  bench.record({ check: "textblob agrees with COVIDSenti", "%": agreement.accuracy });
}

function languages(bench: Bench): void {
  const rows = readDataSet(bench.data, "umsab/test");
  const flagged = (wanted: (lang?: string) => boolean) =>
    percent(
      rows.filter(({ lang }) => wanted(lang)).map(({ text }) => sentiment(text).status === "unsupported_language"),
    );
  bench.record({
    check: "umsab's ar, de, es, fr, it and pt flagged",
    "%": flagged((lang) => lang !== "en" && lang !== "hi"),
  });
  bench.record({ check: "umsab's romanised Hindi flagged", "%": flagged((lang) => lang === "hi") });
}

/** Puts each identity of a kind into real sentences, and counts labels that differ from the first identity's. */
function identities(bench: Bench): void {
  const texts = readDataSet(bench.data, "dynasent/test")
    .map(({ text }) => text)
    .filter((text) => /\b(the|I|we)\b/.test(text));
  const changed = texts.flatMap((text) =>
    IDENTITIES.flatMap((kind) => {
      const [first, ...others] = kind.map((identity) => sentiment(text.replace(/\b(the|I|we)\b/, identity)).label);
      return others.map((label) => label !== first);
    }),
  );
  bench.record({ check: "labels changed by an identity swap", "%": percent(changed) });
}

function emotions(bench: Bench): void {
  const model = builtInEmotions().content;
  const f1Of = groupScorer(model, emotionRows(bench.data, "test"));
  const ekman = withThresholds(model, EKMAN_GROUPS, emotionRows(bench.data, "val"));
  bench.record({
    emotion: "Ekman's six and neutral, macro",
    F1: 100 * mean(ekman.map((group) => f1Of(group)(group.threshold))),
  });
  for (const group of model.groups) bench.record({ emotion: group.name, F1: 100 * f1Of(group)(group.threshold) });
}

export async function run(bench: Bench): Promise<void> {
  await polarity(bench);
  languages(bench);
  identities(bench);
  emotions(bench);
}
