// The content of summary.json. See docs/report.md.
import type { Estimate } from "./estimate-format.ts";
import type { Period } from "./periods.ts";

export const SUMMARY_VERSION = 1;
/** The sides, in degrees, of the squares that points are counted in. */
export const CELL_SIZES = { world: 3, us: 1 };

/** What the run knows and the rows do not. */
export interface RunFacts {
  /** `name` should hold no folder: reports get forwarded. A pipe may have no hash. */
  inputs: { name: string; sha256?: string }[];
  /** The columns that were used, by role: `text`, `time`, `place`. */
  columns: Record<string, string | undefined>;
  /** A model's `info`. */
  model: {
    name: string;
    output: "probabilities" | "multi-label" | "score";
    card: { description: string; labelledBy?: string; limits?: string[] };
  };
  /** The command that gives this result again. */
  command: string;
  seed: number;
  /** Sentences that a reader should see, such as the lines of broken rows or the order taken for dates. */
  notes: string[];
  /** Cells of CSV output that were given a leading apostrophe. */
  escapedCells: number;
}

/** Posts in all, and per class. With a multi-label model the classes need not add up to `n`. */
export interface Counted {
  n: number;
  counts: Record<string, number>;
}

export interface Group extends Counted {
  name: string;
}

/** The largest groups, and what was left out for being too small or too far down the list. */
export interface Ranking<Entry = Group> {
  shown: Entry[];
  hidden: { groups: number; n: number };
}

export interface RowAccounting {
  /** Always `scored + unscored`. */
  read: number;
  scored: number;
  unscored: number;
  /** Unscored rows by `tm_status`. */
  reasons: Record<string, number>;
  /** Filtered rows by filter. */
  filters: Record<string, number>;
}

export interface UnusualDay {
  day: string;
  n: number;
  /** Present when the day had far more posts than those around it. */
  usualPosts?: number;
  /** Present when a class's share stood out: the one that rose most. */
  shift?: { label: string; share: number; usualShare: number };
  terms: string[];
}

export interface Trend {
  zone: string;
  period: Period;
  /** The first and last day shown. */
  first: string;
  last: string;
  /** Scored posts with no time, and stray ones dated far from all the rest. */
  undated: number;
  stray: number;
  /** Periods with no posts are absent. Those with too few have no `counts`. */
  periods: { period: string; n: number; counts?: Record<string, number> }[];
  unusualDays: UnusualDay[];
}

export interface Term {
  term: string;
  /** Sampled posts of the class that hold it. */
  posts: number;
  /** The share of the class's posts that hold it, and of all other posts. */
  share: number;
  shareElsewhere: number;
}

export interface Terms {
  /** The number of distinct posts that terms were counted in. */
  sampled: number;
  byClass: { label: string; terms: Term[] }[];
  /** The commonest words, with the class that each leans to, if any. */
  common: { term: string; share: number; label?: string }[];
}

export interface Cell extends Counted {
  lat: number;
  lon: number;
}

export interface Places {
  located: number;
  /** Named by ISO 3166 alpha-2 code. */
  countries: Ranking;
  usStates: Ranking;
  /** Posts with a point, by the centre of their cell on a grid. */
  worldCells: Ranking<Cell>;
  usCells: Ranking<Cell>;
}

/** When `oneIn` is above 1, there were too many values to count them all, and only that part of the posts was counted. */
export interface OpenRanking extends Ranking {
  oneIn: number;
}

export interface Summary {
  version: typeof SUMMARY_VERSION;
  run: RunFacts & { tonemill: string; node: string };
  classes: string[];
  /** No shares are given for a group with fewer posts. */
  minGroup: number;
  rows: RowAccounting;
  /** Of the scored rows, as the model labelled them. */
  shares: { label: string; count: number; share: number }[];
  trend?: Trend;
  terms: Terms;
  places?: Places;
  emotions?: Group[];
  /** Here `n` counts mentions, and `counts` their polarity. */
  aspects?: OpenRanking;
  comparisons: (OpenRanking & { column: string })[];
  /** Corrected shares, when a labelled sample was given. */
  estimate?: Estimate;
  /** Verbatim posts, only when asked for. */
  examples?: { label: string; texts: string[] }[];
}
