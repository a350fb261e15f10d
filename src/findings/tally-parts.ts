// The tables that a tally is made of. Each can be merged with another of its kind, in any order.
import { POLARITIES } from "../base/polarity.ts";
import { hashToken } from "../text/hash.ts";
import { CountTable, OpenCountTable } from "./count-table.ts";
import { CrossTable } from "./cross-table.ts";
import { PostSample } from "./post-sample.ts";

const CLASS_SAMPLE_SIZE = 12_000;
const DAY_SAMPLE_SIZE = 10_000;
const DAY_QUOTA = 300;
const QUOTE_SAMPLE_SIZE = 20_000;
const QUOTE_QUOTA = 30;
const HOUR_LIMIT = 1200;
const MOST_HOUR_CELLS = 3000;
const MOST_CELLS = 300_000;

/** The key under `emotions` for posts in which none was found. */
export const NO_EMOTION = "none";
/** Stands beside the emotions in cross tables, and counts every post that was read for them. */
export const READ_FOR_EMOTIONS = "";

/**
 * The ways in which posts are classed, as positions in the lists of cross tables. The columns of `by` follow. `theme`
 * counts the class of a theme's own sentences, and `themePosts` that of its whole posts.
 */
export const Facet = { language: 0, source: 1, country: 2, theme: 3, themePosts: 4, emotion: 5 } as const;
export const FIRST_COLUMN = 6;

export interface TallySpec {
  classes: string[];
  /** An IANA name, or `UTC`. */
  timeZone: string;
  /** The names of the columns to compare by. */
  by: string[];
  /** How many of those, at the end, nobody asked for. They are only searched for the cause of a change. */
  unasked?: number;
  /** With several text columns, their names. */
  questions?: string[];
  /** The names of each text column's themes. */
  themes?: string[][];
  /** Keep some posts of each group to quote. */
  examples?: boolean;
}

interface Part<Data> {
  merge(data: Data): void;
  snapshot(): Data;
  take(): Data;
}

function listOf<Item extends Part<unknown>>(length: number, make: () => Item) {
  type Data = ReturnType<Item["snapshot"]>;
  const items = Array.from({ length }, make);
  return {
    items,
    merge(data: Data[]) {
      for (const [at, item] of items.entries()) item.merge(data[at]);
    },
    snapshot: () => items.map((item) => item.snapshot() as Data),
    take: () => items.map((item) => item.take() as Data),
  };
}

export function makeParts({ classes: { length }, by }: TallySpec) {
  const facets = FIRST_COLUMN + by.length;
  return {
    statuses: new CountTable<string>(length),
    filters: new CountTable<string>(0),
    languages: new CountTable<string>(length),
    unscoredLanguages: new CountTable<string>(0),
    hours: new CountTable<number>(length, HOUR_LIMIT),
    days: new CountTable<number>(length),
    countries: new CountTable<string>(length),
    usStates: new CountTable<string>(length),
    cells: new CountTable<number>(length),
    usCells: new CountTable<number>(length),
    themes: new CountTable<string>(length),
    themePosts: new CountTable<string>(length),
    /** Posts that got no theme, and posts that were not read for emotions or aspects. */
    lacking: new CountTable<string>(0),
    emotions: new CountTable<string>(length),
    aspects: new OpenCountTable(POLARITIES.length),
    groups: listOf(by.length, () => new OpenCountTable(length)),
    facetHours: listOf(facets, () => new CrossTable<number>(length, MOST_HOUR_CELLS)),
    facetDays: listOf(facets, () => new CrossTable<number>(length, MOST_CELLS)),
    facetThemes: listOf(facets, () => new CrossTable<string>(length, MOST_CELLS)),
    facetEmotions: listOf(facets, () => new CrossTable<string>(length, MOST_CELLS)),
    classSample: new PostSample(CLASS_SAMPLE_SIZE),
    daySample: new PostSample(DAY_SAMPLE_SIZE, DAY_QUOTA),
    quotes: new PostSample(QUOTE_SAMPLE_SIZE, QUOTE_QUOTA),
  };
}

export type Parts = ReturnType<typeof makeParts>;
type PartData = { [Name in keyof Parts]: ReturnType<Parts[Name]["snapshot"]> };

/** Everything that a summary is made from, as plain data that survives JSON and structured clone. */
export interface Tally extends PartData {
  spec: TallySpec;
  /** Of the text columns after the first. */
  others: Tally[];
}

/** Where `quotes` keeps one group's posts of one class. */
export const quoteStratum = (facet: number, name: string, label: number) => hashToken(`${facet} ${label} ${name}`);
