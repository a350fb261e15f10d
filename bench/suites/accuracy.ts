// The built-in models on every English test set, beside VADER. An unscored row counts as wrong.
import { mean, sum } from "simple-statistics";
import { readDataSet } from "../../scripts/data-sets.ts";
import { splitOff } from "../../scripts/models/corpus.ts";
import { bestThreshold, emotionRows, f1Score, hasAny } from "../../scripts/models/emotions.ts";
import { builtInEmotions } from "../../src/models/built-in/emotions/built-in.ts";
import { EIGHT_EMOTIONS } from "../../src/models/built-in/emotions/mapping.ts";
import { sentiment } from "../../src/models/built-in/one-text.ts";
import { openModel } from "../../src/scoring/open-model.ts";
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

/** An Ekman group's probability is the sum of its fine labels', with a threshold chosen on validation rows. */
function emotions(bench: Bench): void {
  const model = builtInEmotions();
  const [validation, test] = ["val", "test"].map((part) =>
    emotionRows(bench.data, part).map((row) => ({ ...row, fine: model.fine(row.text), found: model.find(row.text) })),
  );
  const truths = (rows: typeof test, members: string[]) => rows.map((row) => hasAny(row, members));
  const ekman = Object.values(EKMAN_GROUPS).map((members) => {
    const strengths = (rows: typeof test) => rows.map(({ fine }) => sum(members.map((label) => fine[label])));
    const threshold = bestThreshold(strengths(validation), truths(validation, members));
    const f1On = (rows: typeof test) =>
      100 *
      f1Score(
        strengths(rows).map((strength) => strength >= threshold),
        truths(rows, members),
      );
    return { validation: f1On(validation), test: f1On(test) };
  });
  for (const part of ["validation", "test"] as const) {
    bench.record({ emotion: `Ekman's six and neutral, macro, ${part}`, F1: mean(ekman.map((group) => group[part])) });
  }
  for (const [emotion, members] of Object.entries(EIGHT_EMOTIONS)) {
    bench.record({
      emotion,
      F1:
        100 *
        f1Score(
          test.map(({ found }) => found.includes(emotion)),
          truths(test, members),
        ),
    });
  }
}

export async function run(bench: Bench): Promise<void> {
  await polarity(bench);
  languages(bench);
  identities(bench);
  emotions(bench);
}
