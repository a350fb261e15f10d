// How the time and memory of `train --recipe svm` grow with the rows.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDataSet } from "../../scripts/data-sets.ts";
import { writeTable } from "../../src/io/output/write.ts";
import { Random } from "../../src/math/random.ts";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";

const SIZES = [10_000, 100_000, 1_000_000];

/** Each joins the first half of one real post to the second half of another with its label, so that few are copies. */
function* splicedPosts(bench: Bench, count: number): Generator<string[]> {
  const posts = readDataSet(bench.data, "sentiment140/train").map(({ text, label }) => ({
    words: text.split(" "),
    label,
  }));
  const random = new Random(1);
  for (let made = 0; made < count; ) {
    const [first, second] = [random.pick(posts), random.pick(posts)];
    if (first.label !== second.label) continue;
    const words = [...first.words.slice(0, first.words.length >> 1), ...second.words.slice(second.words.length >> 1)];
    yield [words.join(" "), first.label];
    made++;
  }
}

export async function run(bench: Bench): Promise<void> {
  for (const rows of SIZES) {
    const input = join(bench.scratch, `spliced-${rows}.csv`);
    if (!existsSync(input)) await writeTable(input, ["text", "label"], splicedPosts(bench, rows), { verbatim: true });
    const model = join(bench.scratch, "scaling.tm");
    const { seconds, peakMb } = timeProcess(bench, [...TONEMILL, "train", input, "--recipe", "svm", "-o", model]);
    bench.record({ rows, seconds, "microseconds a row": (1e6 * seconds) / rows, "peak MB": peakMb });
  }
}
