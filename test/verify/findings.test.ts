import { expect, test } from "vitest";
import { falseRates, namedShare, PLANTED } from "../support/simulated-files.ts";

test("at most 5% of files with no real difference get a finding of each kind", () => {
  for (const [kind, rate] of Object.entries(falseRates(1000))) expect(rate, kind).toBeLessThanOrEqual(0.05);
});

test("days that scatter more than chance, but around one level, are not taken for a change", () => {
  const bursts = ({ days }, random) => {
    const moods = Array.from({ length: days }, () => 0.08 * random.normal());
    return { rise: ({ day }) => moods[day] };
  };
  const { change, trend } = falseRates(400, bursts);
  expect(change + trend).toBeLessThanOrEqual(0.1);
});

test.each(Object.keys(PLANTED))("%s is named, with its cause, in 90%% of files", (name) => {
  expect(namedShare(name, 200)).toBeGreaterThanOrEqual(0.9);
});
