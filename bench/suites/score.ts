// A million real posts through score and analyze, beside fastText; and one row, beside Node's own start.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";
import { fastTextCommand } from "../peers/fasttext.ts";
import { postsCsv } from "../posts.ts";
import { MILLION, speedOf } from "../rows.ts";

const START_UP_REPEATS = 15;

export function run(bench: Bench): void {
  const posts = postsCsv(bench, MILLION);
  const [rows, folder] = [join(bench.scratch, "scored.csv"), join(bench.scratch, "analysis")];
  const analyze = [...TONEMILL, "analyze", posts, "-o", folder];
  // Both tools write their rows to standard output, and that to a file.
  const commands = {
    "fasttext predict-prob": fastTextCommand(bench, MILLION),
    score: [...TONEMILL, "score", posts],
    "score --threads 1": [...TONEMILL, "score", posts, "--threads", "1"],
    "score --emotions": [...TONEMILL, "score", posts, "--emotions"],
    "analyze (times, places)": analyze,
    "analyze (times, places, --emotions)": [...analyze, "--emotions"],
  };
  const timings = Object.entries(commands).map(([name, command]) => {
    rmSync(folder, { recursive: true, force: true });
    return { name, timing: timeProcess(bench, command, { output: rows }) };
  });
  const [peer, score] = timings.map(({ timing }) => timing.seconds);
  for (const { name, timing } of timings) {
    const ratios = { "Speed against fastText": peer / timing.seconds, "Time against score": timing.seconds / score };
    bench.record({ Command: name, ...speedOf(MILLION, timing), ...ratios });
  }

  const one = join(bench.scratch, "one-row.csv");
  writeFileSync(one, "id,text\n1,Not bad at all\n");
  const startUp = (command: string[]) => 1000 * timeProcess(bench, command, { repeats: START_UP_REPEATS }).seconds;
  const [bare, oneRow] = [startUp([process.execPath, "-e", "0"]), startUp([...TONEMILL, "score", one])];
  bench.record({ Command: "node -e 0", Milliseconds: bare, "Time against Node": 1 });
  bench.record({ Command: "score, one row", Milliseconds: oneRow, "Time against Node": oneRow / bare });
}
