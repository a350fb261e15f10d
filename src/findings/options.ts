import { choice, list, type OptionsOf, toggle, wholeNumber } from "../base/options.ts";
import { PERIODS } from "./periods.ts";

export const summaryOptions = {
  by: list("columns", "compare the groups in these columns"),
  period: choice(PERIODS, "the step of the trend (default: to suit the data)"),
  minGroup: wholeNumber("posts", 1, "give no shares for smaller groups"),
  examples: toggle("quote a few posts in the report"),
};

export type SummaryOptions = OptionsOf<typeof summaryOptions>;
