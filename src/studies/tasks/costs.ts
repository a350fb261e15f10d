// What each model would take for a study's file.
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { type Table, withTables } from "../../io/table.ts";
import { sum } from "../../math/sum.ts";
import { accurateCost } from "../../models/built-in/accurate-cost.ts";
import { tableOptions } from "../../scoring/options.ts";
import type { ScorerChoice } from "../../scoring/scorer.ts";
import { languageOf } from "../../text/language.ts";
import { scorerFor } from "../scorers.ts";
import type { Reading } from "../settings.ts";
import { filesOf, type Study } from "../study.ts";
import type { Costs } from "../views.ts";

const TRIAL = { texts: 16, turns: 20, ms: 100 };

async function countRows(table: Table): Promise<number> {
  let rows = 0;
  for await (const block of table.blocks({ lastPass: true })) rows += block.lines.length;
  return rows;
}

/** From the best pace of a short trial on the file's own texts. */
async function secondsFor(choice: ScorerChoice, texts: string[], count: number): Promise<number> {
  const scorer = await scorerFor({ ...choice, emotions: false, aspects: false });
  const trial = texts.slice(0, TRIAL.texts);
  // The first turn also loads what the model needs.
  await scorer.score(trial);
  const end = performance.now() + TRIAL.ms;
  let fastest = Infinity;
  for (let turn = 0; turn < (scorer.native ? 1 : TRIAL.turns) || performance.now() < end; turn++) {
    const started = performance.now();
    await scorer.score(trial);
    fastest = Math.min(fastest, performance.now() - started);
  }
  const threads = scorer.native ? 1 : (choice.threads ?? availableParallelism());
  return (fastest * count) / (1000 * threads * (trial.length || 1));
}

/** Its encoders may not be here yet, so it cannot be tried. */
function costOfAccurate(texts: string[], count: number) {
  const english = texts.filter((text) => (languageOf(text) ?? "en") === "en").length;
  const [size, length] = [texts.length || 1, sum(texts.map((text) => text.length))];
  const other = (count * (texts.length - english)) / size;
  return accurateCost({ english: (count * english) / size, other, meanLength: length / size });
}

export function costs({ study, reading, serverModel }: { study: Study; reading: Reading; serverModel: ScorerChoice }) {
  return withTables(filesOf(study).input, tableOptions(reading), async ([table]): Promise<Costs> => {
    const texts = table.detected.sample.texts();
    const count = (await countRows(table)) * [reading.text].flat().length;
    const atHand = async (model?: string) => ({
      seconds: await secondsFor({ ...serverModel, model }, texts, count),
      downloadBytes: 0,
    });
    const models: Costs["models"] = [
      { model: "sentiment", name: "sentiment", ...(await atHand("sentiment")) },
      { model: "accurate", name: "accurate", ...(await costOfAccurate(texts, count)) },
      ...(study.adaptation ? [{ model: "adapted", name: "adapted", ...(await atHand(filesOf(study).model)) }] : []),
    ];
    const { model: own = "sentiment" } = serverModel;
    const usual = models.find(({ model }) => model === own) ?? { name: basename(own), ...(await atHand(own)) };
    return { models: [usual, ...models.filter((model) => model !== usual)] };
  });
}
