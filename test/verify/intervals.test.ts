// Draws samples of 300 labels from TweetEval's test set, and counts how often the intervals hold the true shares.
import { expect, test } from "vitest";
import { dataFolder, readDataSet } from "../../scripts/data-sets.ts";
import { correctedShare } from "../../src/estimates/corrected-share.ts";
import { allocate, drawPositions } from "../../src/estimates/design.ts";
import { Random } from "../../src/math/random.ts";
import { sum } from "../../src/math/sum.ts";
import { openModel } from "../../src/scoring/open-model.ts";

const [SAMPLES, SIZE] = [2000, 300];

const data = readDataSet(dataFolder(), "tweeteval-sentiment/test");
const model = await openModel();
const { classes } = model.info;
const { labels, values } = await model.predict(data.map(({ text }) => text));
const rows = data
  .map(({ text, label }, at) => ({
    truth: classes.indexOf(label),
    given: labels[at],
    predictions: values.subarray(at * classes.length, (at + 1) * classes.length),
    // Groups of unequal size and different shares.
    kind: text.startsWith("@") ? "reply" : text.includes("#") ? "hashtag" : "other",
    eighth: Math.floor((8 * at) / data.length),
  }))
  .filter(({ given }) => given >= 0);

function split(keyOf) {
  return [...new Set(rows.map(keyOf))].map((key) => ({ key, members: rows.filter((row) => keyOf(row) === key) }));
}

/** For each group and class: the coverage, and the interval's mean width against that of the labels alone. */
function simulate(stratumOf, groupOf, equal) {
  const random = new Random(1);
  const strata = split(stratumOf).map(({ members }) => members);
  const takes = allocate(
    strata.map(({ length }) => length),
    SIZE,
    equal,
  );
  const cells = split(groupOf).flatMap(({ key, members }) =>
    classes.map((_, label) => {
      const predictions = members.map((row) => row.predictions[label]);
      const all = { n: members.length, sum: sum(predictions), squares: sum(predictions.map((value) => value ** 2)) };
      const share = members.filter(({ truth }) => truth === label).length / members.length;
      return { key, label, all, share, covered: 0, width: 0, plainWidth: 0 };
    }),
  );
  for (let round = 0; round < SAMPLES; round++) {
    const drawn = strata.flatMap((members, at) => {
      const [stratum, weight] = [{ labelled: takes[at] }, members.length / takes[at]];
      return [...drawPositions(members.length, takes[at], random)].map((position) => ({
        row: members[position],
        stratum,
        weight,
      }));
    });
    for (const cell of cells) {
      const sample = drawn
        .filter(({ row }) => groupOf(row) === cell.key)
        .map(({ row, stratum, weight }) => ({
          stratum,
          weight,
          truth: Number(row.truth === cell.label),
          prediction: row.predictions[cell.label],
        }));
      const { low, high } = correctedShare(sample, cell.all);
      const plain = sum(sample.map(({ truth }) => truth)) / sample.length;
      cell.covered += Number(low <= cell.share && cell.share <= high);
      cell.width += high - low;
      cell.plainWidth += 2 * 1.96 * Math.sqrt((plain * (1 - plain)) / sample.length);
    }
  }
  return cells.map(({ covered, width, plainWidth }) => ({
    coverage: covered / SAMPLES,
    narrowing: 1 - width / plainWidth,
  }));
}

const whole = () => "all";
test.each([
  ["a plain sample", whole, whole, false],
  ["a sample stratified by the model's label", ({ given }) => given, whole, false],
  ["equal strata of the model's label", ({ given }) => given, whole, true],
  ["three groups of a plain sample", whole, ({ kind }) => kind, false],
  ["three groups across equal strata", ({ given }) => given, ({ kind }) => kind, true],
  ["eight groups that are strata", ({ eighth }) => eighth, ({ eighth }) => eighth, true],
])("intervals cover the true shares 93 to 97%% of the time: %s", (name, stratumOf, groupOf, equal) => {
  const cells = simulate(stratumOf, groupOf, equal);
  const coverages = cells.map(({ coverage }) => coverage);
  const narrowing = sum(cells.map(({ narrowing }) => narrowing)) / cells.length;
  console.log(
    `${name}: coverage ${Math.min(...coverages)} to ${Math.max(...coverages)}, mean ${(sum(coverages) / cells.length).toFixed(4)}; ${(100 * narrowing).toFixed(1)}% narrower`,
  );
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.93);
  expect(Math.max(...coverages)).toBeLessThanOrEqual(0.97);
  if (groupOf === whole && !equal) expect(narrowing).toBeGreaterThanOrEqual(0.12);
});
