import type { OnProgress } from "../base/progress.ts";
import type { ReadOptions } from "../io/options.ts";
import type { ScorerChoice } from "../models/scorer.ts";

/** Which rows make up the corpus. The others still come out, with the status `filtered`. */
export interface FilterOptions {
  /** Keep posts that hold any of these words or phrases. */
  keywords?: string[];
  /** Leave out posts that hold any of these. */
  exclude?: string[];
  /** The first and last day or moment to keep, such as `2020-03-01`. */
  since?: string;
  until?: string;
  /** False leaves reposts out. */
  reposts?: boolean;
  /** Score only the first of posts that differ in no more than case, links and mentions. */
  dedupe?: boolean;
}

/**
 * What `score` and `analyze` share.
 *
 * @example
 * const options: ScoringOptions = { text: "comment", dedupe: true, emotions: true };
 */
export interface ScoringOptions extends ReadOptions, ScorerChoice, FilterOptions {
  /** Add the columns `tm_country`, `tm_region`, `tm_lat` and `tm_lon`. */
  geo?: boolean;
  /** Replace the results of an earlier run that the input holds. */
  replace?: boolean;
  /** In CSV output, leave cells that a spreadsheet would evaluate as they are. */
  verbatim?: boolean;
  /** Start CSV output with a byte order mark, which Excel needs. The default follows the input. */
  bom?: boolean;
  /** Go on from where an interrupted run with the same inputs and options stopped. */
  resume?: boolean;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}
