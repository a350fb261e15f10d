// Everything that mapping a block needs besides the block itself. Plain data, so that it can be sent to a worker.
import type { GroupKey } from "../findings/group-keys.ts";
import type { TallySpec } from "../findings/tally.ts";
import type { Layout } from "../io/layout.ts";
import type { RowStyle } from "../io/output/append.ts";
import type { ThemeModel } from "../models/themes/model.ts";
import type { FilteredInput, RowFilters } from "./filters.ts";
import type { ScorerChoice } from "./scorer.ts";

export interface PlannedInput extends FilteredInput {
  name: string;
  layout: Layout;
  /** What each of `TallySpec.by` stands for in this input. */
  by: GroupKey[];
}

export interface Plan {
  inputs: PlannedInput[];
  /** With several text columns: their names, which end the names of their added columns. */
  questions?: string[];
  scorer: ScorerChoice;
  filters: RowFilters;
  style: RowStyle;
  geo: boolean;
  /** One for each text column. */
  themes?: ThemeModel[];
  /** Absent when only the rows are wanted. */
  tally?: TallySpec;
}
