import type { Timing } from "./harness.ts";

/** A smaller number in TONEMILL_BENCH_ROWS checks quickly that the suites of scoring run. */
export const MILLION = Number(process.env.TONEMILL_BENCH_ROWS ?? 1_000_000);

/** The columns that the suites of scoring share. */
export function speedOf(rows: number, { seconds, cpuSeconds, peakMb }: Timing) {
  return { Rows: rows, Seconds: seconds, "Rows/s": rows / seconds, "CPU seconds": cpuSeconds, "Peak MB": peakMb };
}
