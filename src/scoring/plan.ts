// Everything that mapping a block needs besides the block itself. Plain data, so that it can be sent to a worker.
import type { TallySpec } from "../findings/tally.ts";
import type { Layout } from "../io/block.ts";
import type { RowStyle } from "../io/output/append.ts";
import type { RowFilters } from "./filters.ts";
import type { ScorerChoice } from "./scorer.ts";

export interface PlannedInput {
  name: string;
  layout: Layout;
  /** The input's own columns for `TallySpec.by`. */
  by: string[];
}

export interface Plan {
  inputs: PlannedInput[];
  scorer: ScorerChoice;
  filters: RowFilters;
  style: RowStyle;
  geo: boolean;
  /** Absent when only the rows are wanted. */
  tally?: TallySpec;
}
