import { expect, test } from "vitest";
import { contrasts } from "../../../../test/support/aspects.ts";
import { encoderFixture } from "../../../../test/support/encoder-parity.ts";
import { family } from "./family.ts";
import { openLcf } from "./model.ts";
import { localWeights } from "./passages.ts";

test("context beyond the radius is masked, or fades by its distance over the length", () => {
  const term = { first: 3, end: 5 };
  expect([...localWeights(term, 8, { focus: "mask", radius: 1 })]).toEqual([0, 0, 1, 1, 1, 1, 0, 0]);
  expect([...localWeights(term, 8, { focus: "weight", radius: 1 })]).toEqual(
    [6, 7, 8, 8, 8, 8, 7, 6].map((n) => n / 8),
  );
});

test("learns terms, and opposite polarities within one sentence", async () => {
  const examples = contrasts();
  const classes = ["negative", "positive"];
  const chosen = { encoder: encoderFixture("tiny-bert"), epochs: 25, batchSize: 8, learningRate: 0.005, dropout: 0 };
  const training = [...examples, { text: "we went there", aspects: [] }];
  const { state } = await family.fit(training, family.settings.parse(chosen), { classes, seed: 1, threads: 1 });
  const model = await openLcf(state, classes, { threads: 1 });

  expect(await model.find(["", ...examples.map(({ text }) => text)])).toEqual([[], ...examples.map((e) => e.aspects)]);
  expect(await model.judge(examples)).toEqual(examples.map(({ aspects }) => aspects.map(({ label }) => label)));
  const [repeated] = await model.find([`${examples[0].text}\n`.repeat(20)]);
  expect(repeated.map(({ term }) => term)).toEqual(Array(20).fill(["food", "service"]).flat());
}, 120_000);
