// What `estimate` returns, and what summary.json holds under `estimate`. See docs/estimates.md.

export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

export interface ShareEstimate {
  label: string;
  /** The share that the model's own labels give. */
  rawShare: number;
  /** With its 95% interval. Absent when the group has too few labels. */
  corrected?: Interval;
}

export interface GroupEstimate {
  /** One value for each key of the grouping. */
  keys: string[];
  /** Scored rows, and those of them that have a label. */
  n: number;
  labelled: number;
  shares: ShareEstimate[];
  /** Why there are no corrected shares. */
  note?: string;
}

export interface Grouping {
  by: string[];
  groups: GroupEstimate[];
}

/** Measured on the labelled rows, each weighted by the rows that it stands for. */
export interface ModelError {
  /** How often the model gives the coders' answer. With several labels to a post, all must match. */
  accuracy?: Interval;
  classes: { label: string; precision?: number; recall?: number }[];
  /** Unweighted counts, with a row per coders' class and a column per model's class. Single-label models only. */
  confusion?: number[][];
}

export interface Agreement {
  coders: string[];
  /** Rows that two or more coders labelled. */
  rows: number;
  /** The share of pairs of answers that match. */
  observed: number;
  /** Krippendorff's alpha. Absent, like kappa, when every answer is the same. */
  alpha?: number;
  /** Cohen's kappa for each pair of coders with rows in common. */
  pairs: { coders: [string, string]; rows: number; kappa?: number }[];
}

export interface Estimate {
  classes: string[];
  /** The shares cover the scored rows only. */
  rows: { scored: number; unscored: number };
  sample: { rows: number; labelled: number; blank: number; strata: number; ties: number };
  overall: GroupEstimate;
  groupings: Grouping[];
  model: ModelError;
  agreement?: Agreement;
}
