// Each way to score, through the command, the library and HTTP: one row, ten thousand and a million. About 12 minutes.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ScorerChoice } from "../../src/scoring/scorer.ts";
import { MAX_BATCH } from "../../src/server/scoring.ts";
import { type Bench, builtLibrary, TONEMILL, timeCall, timeProcess } from "../harness.ts";
import { post, tonemillServer, withServer } from "../load.ts";
import { postsCsv, realTexts } from "../posts.ts";
import { MILLION } from "../rows.ts";

const TRAINING_ROWS = 5000;
/** The most rows: the slower families stop early. A trained model is named by its recipe. */
const FEATURES: Record<string, { most: number; choice?: ScorerChoice }> = {
  sentiment: { most: MILLION, choice: {} },
  emotions: { most: MILLION, choice: { emotions: true } },
  svm: { most: MILLION },
  "char-svm": { most: 10_000 },
  aspects: { most: 10_000, choice: { aspects: true } },
  vader: { most: 10_000, choice: { model: "vader" } },
  textblob: { most: 10_000, choice: { model: "textblob" } },
  "random-forest": { most: 10_000 },
  lstm: { most: 10_000 },
  "hho-frnn": { most: 10_000 },
  "embed-logistic": { most: 1000 },
};

type ScoreBatch = (texts: string[]) => Promise<unknown[]>;

async function trained(bench: Bench, recipe: string): Promise<ScorerChoice> {
  const model = join(bench.scratch, `interfaces-${recipe}.tm`);
  if (existsSync(model)) return { model };
  // From the end, so that no text that is scored has its vector in the cache.
  const rows = realTexts(bench).slice(-Math.min(TRAINING_ROWS, FEATURES[recipe].most));
  const texts = rows.map((text) => ({ text }));
  await (await builtLibrary()).train(texts, { recipe, labelWith: "sentiment", holdout: 0, output: model });
  return { model };
}

async function inBatches(score: ScoreBatch, texts: string[], rows: number): Promise<void> {
  for (let done = 0; done < rows; done += MAX_BATCH) {
    const batch = Array.from(
      { length: Math.min(MAX_BATCH, rows - done) },
      (_, row) => texts[(done + row) % texts.length],
    );
    if ((await score(batch)).length !== batch.length) throw new Error("A batch came back short.");
  }
}

const overHttp =
  (url: string): ScoreBatch =>
  async (texts) => {
    const reply = await post(`${url}/v1/score/batch`, JSON.stringify({ texts }));
    return ((await reply.json()) as { results: unknown[] }).results;
  };

export async function run(bench: Bench, names = Object.keys(FEATURES)): Promise<void> {
  const output = join(bench.scratch, "scored.csv");
  const texts = { posts: realTexts(bench, "posts"), reviews: realTexts(bench, "reviews") };
  for (const name of names) {
    const { most, choice = await trained(bench, name) } = FEATURES[name];
    const flags = Object.entries(choice).flatMap(([key, value]) =>
      value === true ? [`--${key}`] : [`--${key}`, value],
    );
    const model = await (await builtLibrary()).loadModel(choice.model, choice);
    await withServer(
      (port) => [...tonemillServer(bench)(port), ...flags],
      async (url) => {
        for (const kind of Object.keys(texts) as (keyof typeof texts)[]) {
          const row: Record<string, string | number> = { feature: name, texts: kind };
          for (const rows of [1, Math.min(10_000, most), MILLION]) {
            const repeats = rows === 1 ? 5 : rows < MILLION ? bench.repeats : 1;
            const called = async (score: ScoreBatch) =>
              (await timeCall(() => inBatches(score, texts[kind], rows), repeats)).seconds;
            const interfaces = {
              command: async () =>
                timeProcess(bench, [...TONEMILL, "score", postsCsv(bench, rows, kind), ...flags], { output, repeats })
                  .seconds,
              library: () => called(model.score),
              HTTP: () => called(overHttp(url)),
            };
            const size = rows === 1 ? "one, ms" : rows < MILLION ? "10,000, rows/s" : "a million, rows/s";
            for (const [through, time] of Object.entries(interfaces)) {
              row[`${through}: ${size}`] =
                rows > most ? "" : rows === 1 ? 1000 * (await time()) : rows / (await time());
            }
          }
          bench.record(row);
        }
      },
    );
  }
  rmSync(output);
}
