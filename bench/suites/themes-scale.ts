// What themes add to the time and memory of `analyze`.
import { join } from "node:path";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";
import { postsCsv } from "../posts.ts";

const MULTILINGUAL = ["--theme-encoder", "hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"];
const JOBS = [
  { kind: "posts", rows: 1_000_000, flags: [] },
  { kind: "reviews", rows: 1_000_000, flags: [] },
  { kind: "posts", rows: 1_000_000, flags: MULTILINGUAL },
] as const;

export function run(bench: Bench): void {
  for (const { kind, rows, flags } of JOBS) {
    const command = [
      ...TONEMILL,
      "analyze",
      postsCsv(bench, rows, kind),
      "-o",
      join(bench.scratch, "themes-out"),
      "--force",
    ];
    const [plain, themed] = [[], ["--themes", ...flags]].map((more) =>
      timeProcess(bench, [...command, ...more], { repeats: 1 }),
    );
    bench.record({
      rows: `${rows} ${kind}`,
      encoder: flags.length ? "multilingual" : "English",
      "analyze, s": plain.seconds,
      "added by themes, s": themed.seconds - plain.seconds,
      "peak MB": themed.peakMb,
    });
  }
}
