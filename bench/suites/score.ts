// A million real texts through score and analyze, beside fastText; and one row, beside Node's own start.
// TONEMILL_BENCH_EARLIER may name an earlier release's dist/tonemill.cjs, which is then timed with the slower models.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readDataSet } from "../../scripts/data-sets.ts";
import { type Bench, type Timing, TONEMILL, timeProcess } from "../harness.ts";
import { fastTextCommand } from "../peers/fasttext.ts";
import { postsCsv, realTexts, type TextKind } from "../posts.ts";
import { MILLION, speedOf } from "../rows.ts";

const START_UP_REPEATS = 15;
const EARLIER = process.env.TONEMILL_BENCH_EARLIER;

/** Every tool writes its rows to standard output, and that to a file. */
function timed(bench: Bench, command: string[]): Timing {
  rmSync(join(bench.scratch, "analysis"), { recursive: true, force: true });
  return timeProcess(bench, command, { output: join(bench.scratch, "scored.csv") });
}

function postsJsonLines(bench: Bench, kind: TextKind): string {
  const path = join(bench.scratch, `${kind}-${MILLION}.jsonl`);
  if (existsSync(path)) return path;
  const texts = realTexts(bench, kind);
  const line = (_: unknown, row: number) => `${JSON.stringify({ id: row + 1, text: texts[row % texts.length] })}\n`;
  writeFileSync(path, Array.from({ length: MILLION }, line).join(""));
  return path;
}

function besideFastText(bench: Bench, kind: TextKind): void {
  const posts = postsCsv(bench, MILLION, kind);
  const analyze = [...TONEMILL, "analyze", posts, "-o", join(bench.scratch, "analysis")];
  const commands = {
    "fasttext predict-prob": fastTextCommand(bench, MILLION, kind),
    score: [...TONEMILL, "score", posts],
    "score --threads 1": [...TONEMILL, "score", posts, "--threads", "1"],
    "score, JSON Lines": [...TONEMILL, "score", postsJsonLines(bench, kind)],
    "score --emotions": [...TONEMILL, "score", posts, "--emotions"],
    "analyze (times, places)": analyze,
    "analyze (times, places, --emotions)": [...analyze, "--emotions"],
  };
  let peer: Timing | undefined;
  for (const [name, command] of Object.entries(commands)) {
    const timing = timed(bench, command);
    peer ??= timing;
    const ratios = {
      "Speed against fastText": peer.seconds / timing.seconds,
      "For each CPU second": peer.cpuSeconds / timing.cpuSeconds,
    };
    bench.record({ Texts: kind, Command: name, ...speedOf(MILLION, timing), ...ratios });
  }
}

/** By bytes as well as by rows, since the languages' texts differ in length. */
function otherLanguages(bench: Bench): void {
  const rows = MILLION / 2;
  let english: { rows: number; bytes: number } | undefined;
  for (const kind of ["comments", "spanish", "russian", "chinese", "korean"] as const) {
    const input = postsCsv(bench, rows, kind);
    const timing = timed(bench, [...TONEMILL, "score", input]);
    const rate = { rows: rows / timing.seconds, bytes: statSync(input).size / timing.seconds };
    english ??= rate;
    const ratios = {
      "Rows against English": rate.rows / english.rows,
      "Bytes against English": rate.bytes / english.bytes,
    };
    bench.record({ Texts: kind, Command: "score", ...speedOf(rows, timing), ...ratios });
  }
}

function slowerModels(bench: Bench): void {
  const rows = MILLION / 2;
  const [examples, linear] = ["linear.jsonl", "linear.tm"].map((name) => join(bench.scratch, name));
  const earlier = EARLIER && [process.execPath, EARLIER];
  if (!existsSync(linear)) {
    writeFileSync(
      examples,
      readDataSet(bench.data, "tweeteval-sentiment/train")
        .map((row) => JSON.stringify(row))
        .join("\n"),
    );
    const [program, ...start] = earlier || TONEMILL;
    execFileSync(program, [...start, "train", examples, "--recipe", "logistic", "-o", linear], { stdio: "ignore" });
  }
  for (const [name, flags] of Object.entries({ "--aspects": ["--aspects"], "a logistic model": ["--model", linear] })) {
    const job = ["score", postsCsv(bench, rows, "comments"), ...flags];
    const timing = timed(bench, [...TONEMILL, ...job]);
    const ratio = earlier && {
      "Speed against the earlier release": timed(bench, [...earlier, ...job]).seconds / timing.seconds,
    };
    bench.record({ Texts: "comments", Command: `score, ${name}`, ...speedOf(rows, timing), ...ratio });
  }
}

function oneRow(bench: Bench): void {
  const one = join(bench.scratch, "one-row.csv");
  writeFileSync(one, "id,text\n1,Not bad at all\n");
  const startUp = (command: string[]) => 1000 * timeProcess(bench, command, { repeats: START_UP_REPEATS }).seconds;
  const [bare, scored] = [startUp([process.execPath, "-e", "0"]), startUp([...TONEMILL, "score", one])];
  bench.record({ Command: "node -e 0", Milliseconds: bare, "Time against Node": 1 });
  bench.record({ Command: "score, one row", Milliseconds: scored, "Time against Node": scored / bare });
}

export function run(bench: Bench): void {
  besideFastText(bench, "posts");
  besideFastText(bench, "comments");
  otherLanguages(bench);
  slowerModels(bench);
  oneRow(bench);
}
