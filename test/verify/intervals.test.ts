// Draws samples of 300 labels from TweetEval's test set, and counts how often the intervals hold the true shares.
import { describe, expect, test } from "vitest";
import { dataFolder, readDataSet } from "../../scripts/data-sets.ts";
import { correctedShare } from "../../src/estimates/corrected-share.ts";
import { allocate, drawPositions } from "../../src/estimates/design.ts";
import { weighLabels } from "../../src/estimates/groups.ts";
import { shareWeights } from "../../src/estimates/grow.ts";
import { refuseUnlessRandom, traitsOf } from "../../src/estimates/randomness.ts";
import { Random } from "../../src/math/random.ts";
import { sum } from "../../src/math/sum.ts";
import { openModel } from "../../src/scoring/open-model.ts";

const [SAMPLES, SIZE] = [2000, 300];

const data = readDataSet(dataFolder(), "tweeteval-sentiment/test");
const model = await openModel();
const { classes } = model.info;
const { labels, values } = await model.predict(data.map(({ text }) => text));
const earlierLabels = (await (await openModel("vader")).predict(data.map(({ text }) => text))).labels;
const rows = data
  .map(({ text, label }, at) => ({
    truth: classes.indexOf(label),
    given: labels[at],
    givenEarlier: earlierLabels[at],
    text,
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

describe("samples that were edited, grown or drawn under another model", () => {
  const ROUNDS = 3000;
  const traits = new Map(
    rows.map((row, at) => [
      row,
      { rank: at + 1, traits: [...traitsOf(at / rows.length, row.text), ...row.predictions] },
    ]),
  );
  const momentsOf = (values) => ({
    n: values.length,
    sum: sum(values),
    squares: sum(values.map((value) => value ** 2)),
  });
  const moments = traits
    .get(rows[0])
    .traits.map((_, trait) => momentsOf(rows.map((row) => traits.get(row).traits[trait])));
  const strataBy = (keyOf) => split(keyOf).map(({ members }) => members);
  const [plain, byLabel, byEarlierLabel, byKind] = [
    whole,
    (row) => row.given,
    (row) => row.givenEarlier,
    (row) => row.kind,
  ].map(strataBy);
  const stratumAt = new Map(
    [plain, byLabel, byEarlierLabel, byKind].map((strata) => [
      strata,
      new Map(strata.flatMap((members, at) => members.map((row) => [row, at]))),
    ]),
  );

  /** Adds `size` rows to `earlier`, as `sample` does. */
  function draw(random, strata, size, equal, earlier = []) {
    const old = strata.map((_, at) => earlier.filter(({ post }) => stratumAt.get(strata).get(post) === at));
    const takes = allocate(
      strata.map(({ length }) => length),
      size,
      equal,
      old.map(({ length }) => length),
    );
    return strata.flatMap((members, at) => {
      const weights = shareWeights(members.length, old[at], takes[at]);
      const posts = new Set(old[at].map(({ post }) => post));
      while (posts.size < old[at].length + takes[at]) posts.add(random.pick(members));
      return [...posts].map((post, each) => ({ post, stratum: `${at}`, weight: weights.old[each] ?? weights.added }));
    });
  }

  /** The rows that are left of each stratum stand for all of it. */
  function remove(sample, isRemoved) {
    const left = sample.filter((row) => !isRemoved(row));
    const total = (some, stratum) => sum(some.filter((row) => row.stratum === stratum).map(({ weight }) => weight));
    const scales = new Map(
      [...new Set(left.map(({ stratum }) => stratum))].map((stratum) => [
        stratum,
        total(sample, stratum) / total(left, stratum),
      ]),
    );
    return left.map((row) => ({ ...row, weight: row.weight * scales.get(row.stratum) }));
  }

  function run(make, groupOf, rounds) {
    const random = new Random(2);
    const cells = split(groupOf).flatMap(({ key, members }) =>
      classes.map((_, label) => ({
        key,
        label,
        all: momentsOf(members.map((row) => row.predictions[label])),
        share: members.filter(({ truth }) => truth === label).length / members.length,
        covered: 0,
      })),
    );
    let refused = 0;
    for (let round = 0; round < rounds; round++) {
      const found = make(random).map((row) => ({ ...row, ...traits.get(row.post), row, isKept: !row.isBlank }));
      try {
        refuseUnlessRandom("labels", found, classes, { moments, unsampled: 0 });
      } catch {
        refused++;
        continue;
      }
      const labelled = found.filter(({ isKept }) => isKept);
      const drawn = weighLabels(found, new Map(labelled.map(({ row }) => [row, []])));
      for (const cell of cells) {
        const sample = labelled
          .filter(({ post }) => groupOf(post) === cell.key)
          .map(({ row, post }) => {
            const { weight, stratum } = drawn.get(row);
            return {
              weight,
              stratum,
              truth: Number(post.truth === cell.label),
              prediction: post.predictions[cell.label],
            };
          });
        const { low, high } = correctedShare(sample, cell.all);
        cell.covered += Number(low <= cell.share && cell.share <= high);
      }
    }
    return { refused: refused / rounds, coverages: cells.map(({ covered }) => covered / (rounds - refused)) };
  }

  const aimed = (random) => draw(random, byKind, 200, true, draw(random, byEarlierLabel, 150, true));
  test.each([
    [
      "most of one stratum deleted",
      (random) => remove(draw(random, byLabel, 400, false), ({ stratum }) => stratum === "0" && random.uniform() < 0.6),
      whole,
    ],
    [
      "half left blank",
      (random) => draw(random, plain, 500, false).map((row) => ({ ...row, isBlank: random.uniform() < 0.5 })),
      whole,
    ],
    ["equal strata of VADER's label", (random) => draw(random, byEarlierLabel, 300, true), whole],
    ["a plain sample grown", (random) => draw(random, plain, 200, false, draw(random, plain, 100, false)), whole],
    ["strata of VADER's label, grown by group", aimed, whole],
    ["the same, in each group", aimed, ({ kind }) => kind],
  ])("intervals cover the true shares 94 to 97%% of the time: %s", (name, make, groupOf) => {
    const { refused, coverages } = run(make, groupOf, ROUNDS);
    console.log(`${name}: coverage ${coverages.map((share) => share.toFixed(3)).join(" ")}; refused ${refused}`);
    expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.94);
    expect(Math.max(...coverages)).toBeLessThanOrEqual(0.97);
    expect(refused).toBeLessThan(0.002);
  });

  test.each([
    [
      "sorted by row, with the last tenth blank",
      (row) => ({ ...row, isBlank: traits.get(row.post).rank > 0.9 * rows.length }),
    ],
    ["blank where the coder would say neutral", (row) => ({ ...row, isBlank: row.post.truth === 1 })],
  ])("a sample is refused that is %s", (name, edit) => {
    const { refused } = run((random) => draw(random, plain, 300, false).map(edit), whole, 200);
    console.log(`${name}: refused ${refused}`);
    expect(refused).toBeGreaterThan(0.95);
  });
});
