// Measures each language on rows from a source that no model trained on, and decides which languages ship.
import { measurePolarity } from "../../bench/polarity.ts";
import { POLARITIES } from "../../src/base/polarity.ts";
import type { Model, ModelCard } from "../../src/models/contract.ts";
import { readDataSet } from "../data-sets.ts";
import type { EverydayRow } from "./everyday.ts";
import { draw } from "./examples.ts";

/** The macro-recall on two classes that a language must reach. */
const LEAST_RECALL = 75;
const REVIEWS_OF: Record<string, string> = {
  souq: "product",
  prdect: "product",
  bestande: "course",
  "booking-sights": "travel",
  absita: "hotel",
  "hi-films": "film",
  steam: "game",
  waimai: "food delivery",
};

export type Quality = NonNullable<ModelCard["languages"]>;

/** The positive and negative rows of a language, at most `perClass` of each. */
export function heldBackRows(test: readonly EverydayRow[], language: string, perClass = Infinity) {
  const polar = test.filter((row) => row.language === language && row.label % 2 === 0);
  return draw(
    polar,
    ({ label }) => `${label}`,
    () => perClass,
  ).map((row) => ({ ...row, label: POLARITIES[row.label] }));
}

/** English and those of the model's other languages that are good enough, with their figures. */
export async function measureLanguages(
  model: Model,
  data: string,
  test: readonly EverydayRow[],
  perClass?: number,
): Promise<Quality> {
  const recallOn = async (rows: { text: string; label: string }[]) =>
    Number((await measurePolarity(model, rows)).recall.toFixed(1));
  const tweets = readDataSet(data, "tweeteval-sentiment/test");
  const quality: Quality = { en: { recall: await recallOn(tweets), classes: 3, rows: tweets.length, on: "tweets" } };
  for (const language of model.info.languages.slice(1)) {
    const rows = heldBackRows(test, language, perClass);
    const on = `${REVIEWS_OF[rows[0].source.slice(3)] ?? "app"} reviews`;
    const recall = await recallOn(rows);
    if (recall >= LEAST_RECALL) quality[language] = { recall, classes: 2, rows: rows.length, on };
    else console.error(`${model.info.name} reaches only ${recall} in ${language}, which is left out.`);
  }
  return quality;
}
