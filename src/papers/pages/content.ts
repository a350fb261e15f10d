// What a reproduction shows. Every score is a share from 0 to 1, except an error such as RMSE.
import type { Interval } from "../../evaluation/bootstrap.ts";
import type { FigureData } from "../../report/kit/figure.ts";
import type { Content } from "../../report/kit/html.ts";

export interface Score extends Partial<Interval> {
  value: number;
}

/** One figure of a paper beside ours. What does not apply is left out. */
export interface Claim {
  name: string;
  /** Such as `Accuracy`. */
  measure: string;
  /** `approximate`: rebuilt from a short description. `quoted`: not rerun. */
  basis?: "approximate" | "quoted";
  claimed?: number;
  /** Ours, measured the way the paper did. */
  byPaper?: number;
  /** Ours, on test rows that took no part in any fit or choice. */
  honest?: Score;
  /** Always giving the commonest answer, on the rows of `honest`. */
  majority?: number;
  /** Shows the figures as they are, not as percentages. */
  plain?: boolean;
}

interface Titled {
  /** Also names the CSV file. */
  title: string;
  /** The rows used, and how the paper's protocol differs from the honest one. */
  note?: string;
}

export interface ClaimTable extends Titled {
  claims: Claim[];
}

export type ResultTable = ClaimTable | (Titled & FigureData);

export interface Part {
  title: string;
  /** A paragraph above the tables. */
  text?: string;
  tables?: ResultTable[];
  /** Each figure among them is also written as a CSV file named after its title. */
  charts?: Content;
}

export interface ReproductionContent {
  paper: string;
  /** What the paper's system is, in a sentence. */
  summary: string;
  quick: boolean;
  facts: Record<string, string>;
  labelledBy?: string;
  notes: string[];
  parts: Part[];
}
