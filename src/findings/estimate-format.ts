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
  /** How many labels it would need in all, if it has too few. */
  needed?: number;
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

/** A count that is 0 may be absent. */
export interface SampleCounts {
  /** The rows drawn that are scored. `blank` counts the `deleted` and the `unfound` too. */
  rows: number;
  labelled: number;
  blank: number;
  strata: number;
  ties: number;
  deleted?: number;
  /** Rows whose text is not in the scored file. */
  unfound?: number;
  /** Rows that the shares no longer cover, such as those that a filter now leaves out. */
  unscored?: number;
  /** Labelled rows that the model learned from, or seems to have. If there are any, the labels stand alone. */
  learned?: number;
  /** Columns that hold classes, but have no "label" in their name. */
  ignoredColumns?: string[];
}

/** Each share's `label` is a theme. */
export interface ThemeEstimate {
  overall: GroupEstimate;
  groupings: Grouping[];
  agreement?: Agreement;
  /** If the themes changed after the sample was drawn: names that only the coders have, and that only the file has. */
  unknown: string[];
  unlabelled: string[];
}

export interface Estimate {
  /** The text column that was labelled, in a file with several. */
  question?: string;
  classes: string[];
  /** The shares cover `scored` only. `outside` are scored too, but were not when the sample was drawn. */
  rows: { scored: number; unscored: number; outside?: number };
  sample: SampleCounts;
  overall: GroupEstimate;
  groupings: Grouping[];
  model: ModelError;
  agreement?: Agreement;
  /** Present when the sample has labels for themes. */
  themes?: ThemeEstimate;
  /** In a summary, `groupings` has only groups with an estimate. These are the largest that have too few labels. */
  lacking?: { by: string[]; groups: Required<Pick<GroupEstimate, "keys" | "n" | "labelled" | "needed">>[] }[];
}
