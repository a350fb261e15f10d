// Training `lstm` and `bilstm` on COVIDSenti posts, beside the same networks in PyTorch, on the same tokens.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DataRow, readDataSet } from "../../scripts/data-sets.ts";
import { pythonWith } from "../../scripts/python.ts";
import { packageFile } from "../../src/base/package.ts";
import { POLARITIES } from "../../src/base/polarity.ts";
import { argmax } from "../../src/math/probability.ts";
import { Random } from "../../src/math/random.ts";
import type { Examples } from "../../src/models/families/family.ts";
import { family } from "../../src/models/families/neural/network/family.ts";
import { numberingBy } from "../../src/models/families/neural/network/vocabulary.ts";
import { inputsOf } from "../../src/recipes/model.ts";
import { tokenizeAll } from "../../src/text/token-rows.ts";
import type { Bench } from "../harness.ts";

const SIZE = { train: 40_000, test: 5000, epochs: 1, threads: 2 };
const CLASSES: string[] = [...POLARITIES];

function examplesOf(rows: DataRow[]): Examples {
  const texts = rows.map(({ text }) => text);
  const tokens = tokenizeAll(texts);
  const labels = Int32Array.from(rows, ({ label }) => CLASSES.indexOf(label));
  return {
    inputs: inputsOf({ texts, tokens: () => tokens }),
    targets: { classes: CLASSES, multiLabel: false, labels },
  };
}

function asIds({ inputs, targets }: Examples, vocabulary: string[]) {
  const { offsets, ids } = numberingBy(vocabulary)(inputs.tokens());
  return {
    ids: inputs.texts.map((_, row) => [...ids.subarray(offsets[row], offsets[row + 1])]),
    labels: [...targets.labels],
  };
}

export async function run(bench: Bench, { threads, epochs, ...size } = SIZE): Promise<void> {
  const python = pythonWith("torch");
  const rows = new Random(1).shuffle(readDataSet(bench.data, "covidsenti/all"));
  const [train, test] = [rows.slice(0, size.train), rows.slice(-size.test)].map(examplesOf);
  for (const architecture of ["lstm", "bilstm"]) {
    const settings = family.settings.parse({ architecture, epochs });
    // Our time includes building the vocabulary and the graph. PyTorch's is its training loop alone.
    const started = performance.now();
    const { state } = await family.fit(train, settings, { seed: 1, threads });
    const seconds = (performance.now() - started) / 1000;
    const given = await (await family.open(state, { threads })).predict(test.inputs);
    const right = test.targets.labels.filter(
      (label, row) => argmax(given, row * state.classCount, state.classCount) === label,
    );
    const record = (trainer: string, result: { seconds: number; accuracy: number }) =>
      bench.record({
        architecture,
        trainer,
        "posts/s": (size.train * epochs) / result.seconds,
        accuracy: 100 * result.accuracy,
        "Tonemill's speed, times": result.seconds / seconds,
      });
    record("Tonemill", { seconds, accuracy: right.length / size.test });

    const { vocabulary } = state.input as { vocabulary: string[] };
    const job = join(bench.scratch, "recurrent.json");
    const data = { train: asIds(train, vocabulary), test: asIds(test, vocabulary) };
    writeFileSync(
      job,
      JSON.stringify({ settings, threads, words: vocabulary.length + 1, classes: state.classCount, ...data }),
    );
    for (const style of ["default", "tuned"]) {
      const printed = execFileSync(python, [packageFile("bench/peers/torch_recurrent.py"), job, style]);
      record(`PyTorch, ${style}`, JSON.parse(printed.toString()));
    }
  }
}
