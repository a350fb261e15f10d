// What each model would take for a study's file.
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { type Table, withTables } from "../../io/table.ts";
import { tableOptions } from "../../scoring/options.ts";
import type { ScorerChoice } from "../../scoring/scorer.ts";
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

export function costs({ study, reading, serverModel }: { study: Study; reading: Reading; serverModel: ScorerChoice }) {
  return withTables(filesOf(study).input, tableOptions(reading), async ([table]): Promise<Costs> => {
    const texts = table.detected.sample.texts();
    const count = (await countRows(table)) * [reading.text].flat().length;
    const atHand = async (model?: string) => ({
      seconds: await secondsFor({ ...serverModel, model }, texts, count),
      downloadBytes: 0,
    });
    const quick = await atHand("sentiment");
    const models: Costs["models"] = [
      { model: "sentiment", name: "sentiment", ...quick },
      ...(study.adaptation ? [{ model: "adapted", name: "adapted", ...(await atHand(filesOf(study).model)) }] : []),
    ];
    const { model: own = "sentiment" } = serverModel;
    const usual = models.find(({ model }) => model === own) ?? { name: basename(own), ...(await atHand(own)) };
    return { models: [usual, ...models.filter((model) => model !== usual)] };
  });
}
