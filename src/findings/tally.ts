import { POLARITIES, type Polarity } from "../base/polarity.ts";
import { zoneOffsets } from "../base/time-zone.ts";
import { cellOf, type Place } from "../places/place.ts";
import { STATUSES } from "../scored/columns.ts";
import { CountTable, OpenCountTable } from "./count-table.ts";
import { groupKey } from "./group-keys.ts";
import { isUsableTime, periodAt } from "./periods.ts";
import { PostSample } from "./post-sample.ts";
import { hashText } from "./strings.ts";

const CLASS_SAMPLE_SIZE = 12_000;
const DAY_SAMPLE_SIZE = 10_000;
const DAY_QUOTA = 300;
const HOUR_LIMIT = 1200;

/** The key under `emotions` for posts in which none was found. */
export const NO_EMOTION = "none";

export interface TallySpec {
  classes: string[];
  /** An IANA name, or `UTC`. */
  timeZone: string;
  /** The names of the columns to compare by. */
  by: string[];
  /** With several text columns, their names. */
  questions?: string[];
  /** The names of each text column's themes. */
  themes?: string[][];
}

/** One entry of each list per row, unscored rows included. Leave out a list that the run does not have. */
export interface ScoredBatch {
  /** Indexes into `STATUSES`. Rows that are not `ok` count only in the row accounting. */
  statuses: Uint8Array;
  /** For a filtered row, the filter that removed it, such as `duplicate`. */
  filters?: readonly (string | undefined)[];
  /** Given `hashes`, this is called only for the few rows that a sample takes. */
  textAt(row: number): string;
  /** Thirty well-mixed bits that depend on the text alone. */
  hashes?: Int32Array;
  /** Indexes into `languageCodes()`. */
  languages?: Int8Array;
  themes?: readonly (readonly { theme: number; label: number }[])[];
  /** The index of the most likely class. */
  labels: ArrayLike<number>;
  /** Multi-label models only. */
  labelSets?: readonly (readonly number[])[];
  /** Epoch milliseconds, or NaN. */
  times?: ArrayLike<number>;
  places?: readonly (Place | undefined)[];
  /** One list of values for each column in `TallySpec.by`. */
  groups?: readonly (readonly string[])[];
  emotions?: readonly (readonly string[])[];
  aspects?: readonly (readonly { term: string; label: string }[])[];
}

function makeParts({ classes: { length } }: TallySpec) {
  return {
    statuses: new CountTable<string>(length),
    filters: new CountTable<string>(0),
    hours: new CountTable<number>(length, HOUR_LIMIT),
    days: new CountTable<number>(length),
    countries: new CountTable<string>(length),
    usStates: new CountTable<string>(length),
    cells: new CountTable<number>(length),
    usCells: new CountTable<number>(length),
    emotions: new CountTable<string>(length),
    aspects: new OpenCountTable(POLARITIES.length),
    classSample: new PostSample(CLASS_SAMPLE_SIZE),
    daySample: new PostSample(DAY_SAMPLE_SIZE, DAY_QUOTA),
  };
}

type Parts = ReturnType<typeof makeParts>;
type PartData = { [Name in keyof Parts]: ReturnType<Parts[Name]["snapshot"]> };

/** Everything that a summary is made from, as plain data that survives JSON and structured clone. */
export interface Tally extends PartData {
  spec: TallySpec;
  groups: PartData["aspects"][];
  /** Of the text columns after the first. */
  others?: Tally[];
}

const NO_LABELS: readonly number[] = [];

/**
 * Counts scored rows in bounded memory. The result depends neither on the order of the rows nor on how they were split.
 * Keep one per worker for the length of a run: `add` a block, send what `take` returns, and `merge` each into one more.
 */
export class Tallier {
  private readonly parts: Parts;
  private readonly others: Tallier[];
  private readonly groups: OpenCountTable[];
  private readonly offsetAt: (instant: number) => number;
  private readonly singleLabels: number[][];

  constructor(private readonly spec: TallySpec) {
    this.others = (spec.questions ?? [])
      .slice(1)
      .map((_, at) => new Tallier({ ...spec, questions: undefined, themes: spec.themes?.slice(at + 1) }));
    this.parts = makeParts(spec);
    this.groups = spec.by.map(() => new OpenCountTable(spec.classes.length));
    this.offsetAt = zoneOffsets(spec.timeZone);
    this.singleLabels = spec.classes.map((_, label) => [label]);
  }

  /** `question` says which of several text columns the batch is of. */
  add(batch: ScoredBatch, question = 0): void {
    (question > 0 ? this.others[question - 1] : this).addRows(batch);
  }

  private addRows(batch: ScoredBatch): void {
    for (let row = 0; row < batch.statuses.length; row++) {
      const status = STATUSES[batch.statuses[row]];
      if (status === "ok") this.addScored(batch, row);
      else this.parts.statuses.add(status, NO_LABELS);
      if (status === "filtered") this.parts.filters.add(batch.filters?.[row] ?? status, NO_LABELS);
    }
  }

  merge(tally: Tally): void {
    for (const [name, part] of Object.entries(this.parts)) part.merge(tally[name as keyof Parts] as never);
    for (const [column, table] of this.groups.entries()) table.merge(tally.groups[column]);
    for (const [at, other] of (tally.others ?? []).entries()) this.others[at].merge(other);
  }

  /** All that was added and merged so far: what `summarize` reads, and what a checkpoint saves. */
  snapshot(): Tally {
    return this.collect("snapshot");
  }

  /** What was added since the last call. It is complete only when merged with every earlier one. */
  take(): Tally {
    return this.collect("take");
  }

  private collect(how: "snapshot" | "take"): Tally {
    const data = Object.fromEntries(Object.entries(this.parts).map(([name, part]) => [name, part[how]()]));
    return {
      ...(data as PartData),
      spec: this.spec,
      groups: this.groups.map((table) => table[how]()),
      others: this.others.map((other) => other[how]()),
    };
  }

  private addScored(batch: ScoredBatch, row: number): void {
    const { parts } = this;
    const labels = batch.labelSets?.[row] ?? this.singleLabels[batch.labels[row]];
    const text = batch.textAt(row);
    const hash = hashText(text);
    parts.statuses.add("ok", labels);
    for (const label of labels) parts.classSample.add(label, hash, text);

    if (batch.times) this.addTime(batch.times[row], labels, hash, text);
    const place = batch.places?.[row];
    if (place) this.addPlace(place, labels);

    for (let column = 0; batch.groups && column < this.groups.length; column++) {
      this.groups[column].add(groupKey(batch.groups[column][row]), labels, hash);
    }

    const emotions = batch.emotions?.[row];
    if (emotions?.length === 0) parts.emotions.add(NO_EMOTION, labels);
    else if (emotions) for (const emotion of emotions) parts.emotions.add(emotion, labels);

    if (!batch.aspects) return;
    for (const { term, label } of batch.aspects[row]) {
      // A trained model may have labels of its own, such as "conflict": those count as mentions only.
      const polarity = POLARITIES.indexOf(label as Polarity);
      parts.aspects.add(groupKey(term).toLowerCase(), polarity < 0 ? NO_LABELS : [polarity], hash);
    }
  }

  private addTime(instant: number, labels: readonly number[], hash: number, text: string): void {
    if (!isUsableTime(instant)) return;
    const clock = instant + this.offsetAt(instant);
    const day = periodAt("day", clock) | 0;
    this.parts.hours.add(periodAt("hour", clock) | 0, labels);
    this.parts.days.add(day, labels);
    this.parts.daySample.add(day, hash, text);
  }

  private addPlace({ country, region, lat, lon }: Place, labels: readonly number[]): void {
    const { countries, cells, usStates, usCells } = this.parts;
    const cell = lat === undefined || lon === undefined ? undefined : cellOf(lat, lon);
    countries.add(country, labels);
    if (cell !== undefined) cells.add(cell, labels);
    if (country !== "US") return;
    if (region) usStates.add(region, labels);
    if (cell !== undefined) usCells.add(cell, labels);
  }
}

export { groupKey };
