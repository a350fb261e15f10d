// Models of every family as commit 83b628d wrote them, with the answers that it gave. Never write these files again.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it, vi } from "vitest";
import { loadModel } from "../src/scoring/texts.ts";
import { ROOT, scratchFolder } from "./support/command.ts";
import { encoderFixture } from "./support/encoder-parity.ts";

const FIXTURES = join(ROOT, "test/fixtures/released");
const scratch = scratchFolder();
const { texts, models, aspectTexts, aspectModels } = JSON.parse(readFileSync(join(FIXTURES, "answers.json"), "utf8"));

// The models name their encoders as hub models, so that they hold no path.
vi.stubEnv("HF_HUB_CACHE", scratch);
vi.stubEnv("HF_HUB_OFFLINE", "1");
vi.stubEnv("TONEMILL_CACHE", scratch);
for (const name of ["tiny-bert", "tiny-resnet"]) {
  const snapshot = join(scratch, `models--fixtures--${name}`, "snapshots", "0".repeat(40));
  cpSync(encoderFixture(name), snapshot, { recursive: true });
}

function unpacked(name) {
  const path = join(scratch, `${name}.tm`);
  writeFileSync(path, gunzipSync(readFileSync(join(FIXTURES, "models", `${name}.tm.gz`))));
  return path;
}

it("has answers for every stored model", () => {
  const names = Object.keys({ ...models, ...aspectModels }).map((name) => `${name}.tm.gz`);
  expect(readdirSync(join(FIXTURES, "models")).sort()).toEqual(names.sort());
});

it.each(Object.keys(models))("a %s model gives the same probabilities", async (name) => {
  const results = await (await loadModel(unpacked(name), { threads: 1 })).score(texts);
  const near = models[name].map((values) => values.map((value) => expect.closeTo(value, 3)));
  expect(results.map(({ probabilities }) => Object.values(probabilities))).toEqual(near);
});

it.each(Object.keys(aspectModels))("a %s model finds the same aspects", async (name) => {
  const results = await (await loadModel("vader", { aspects: unpacked(name), threads: 1 })).score(aspectTexts);
  expect(results.map(({ aspects }) => aspects)).toEqual(aspectModels[name]);
});
