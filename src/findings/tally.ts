import { zoneOffsets } from "../base/time-zone.ts";
import { cellOf, type Place } from "../places/place.ts";
import { STATUSES } from "../scored/columns.ts";
import { languageCodes } from "../text/language.ts";
import { type Mention, PART_MARK, verdictsOn } from "./aspect-names.ts";
import { groupKey } from "./group-keys.ts";
import { isUsableTime, periodAt } from "./periods.ts";
import { groupId } from "./strings.ts";
import {
  Facet,
  FIRST_COLUMN,
  makeParts,
  NO_EMOTION,
  type Parts,
  quoteStratum,
  READ_FOR_EMOTIONS,
  type Tally,
  type TallySpec,
} from "./tally-parts.ts";

export type { Tally, TallySpec };

const [OK, FILTERED, OTHER_LANGUAGE] = (["ok", "filtered", "unsupported_language"] as const).map((status) =>
  STATUSES.indexOf(status),
);
const NO_LABELS: readonly number[] = [];
const UNDATED = -(2 ** 30);

/** One entry of each list per row, unscored rows included. Leave out a list that the run does not have. */
export interface ScoredBatch {
  /** Indexes into `STATUSES`. Rows that are not `ok` count only in the row accounting. */
  statuses: Uint8Array;
  /** For a filtered row, the filter that removed it, such as `duplicate`. */
  filters?: readonly (string | undefined)[];
  /** It is called only for the few rows that a sample takes. */
  textAt(row: number): string;
  /** Thirty well-mixed bits that depend on the text alone. */
  hashes: Int32Array;
  /** The index of the most likely class. */
  labels: ArrayLike<number>;
  /** Multi-label models only. */
  labelSets?: readonly (readonly number[])[];
  /** Indexes into `languageCodes()`. */
  languages?: Int8Array;
  /** With several inputs, the name of the one that the rows came from. */
  source?: string;
  /** Epoch milliseconds, or NaN. */
  times?: ArrayLike<number>;
  places?: readonly (Place | undefined)[];
  /** One list of values for each column in `TallySpec.by`. */
  groups?: readonly (readonly string[])[];
  themes?: readonly (readonly { theme: number; label: number }[])[];
  /** These two are undefined for a post in a language that their model does not read. */
  emotions?: readonly (readonly string[] | undefined)[];
  aspects?: readonly (readonly Mention[] | undefined)[];
}

/**
 * Counts scored rows in bounded memory. The result depends neither on the order of the rows nor on how they were split.
 * Keep one per worker for the length of a run: `add` a block, send what `take` returns, and `merge` each into one more.
 */
export class Tallier {
  private readonly parts: Parts;
  private readonly others: Tallier[];
  private readonly offsetAt: (instant: number) => number;
  private readonly singleLabels: number[][];
  private readonly codes = languageCodes();
  /** Of the row in hand. */
  private hour = UNDATED;
  private day = UNDATED;
  private hash = 0;

  constructor(private readonly spec: TallySpec) {
    const { questions = [], themes, classes, timeZone } = spec;
    this.parts = makeParts(spec);
    this.others = questions
      .slice(1)
      .map((_, at) => new Tallier({ ...spec, questions: undefined, themes: themes?.slice(at + 1) }));
    this.offsetAt = zoneOffsets(timeZone);
    this.singleLabels = classes.map((_, label) => [label]);
  }

  /** `question` says which of several text columns the batch is of. */
  add(batch: ScoredBatch, question = 0): void {
    (question > 0 ? this.others[question - 1] : this).addRows(batch);
  }

  merge(tally: Tally): void {
    for (const [name, part] of Object.entries(this.parts)) part.merge(tally[name as keyof Parts] as never);
    for (const [at, other] of tally.others.entries()) this.others[at].merge(other);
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
    return { ...(data as unknown as Tally), spec: this.spec, others: this.others.map((other) => other[how]()) };
  }

  private addRows(batch: ScoredBatch): void {
    const { statuses, filters, unscoredLanguages } = this.parts;
    for (let row = 0; row < batch.statuses.length; row++) {
      const status = batch.statuses[row];
      if (status === OK) this.addScored(batch, row);
      else statuses.add(STATUSES[status], NO_LABELS);
      if (status === FILTERED) filters.add(batch.filters?.[row] ?? "filtered", NO_LABELS);
      if (status === OTHER_LANGUAGE) unscoredLanguages.add(this.languageAt(batch, row), NO_LABELS);
    }
  }

  private languageAt({ languages }: ScoredBatch, row: number): string {
    return languages && languages[row] >= 0 ? this.codes[languages[row]] : "";
  }

  private addScored(batch: ScoredBatch, row: number): void {
    const { parts } = this;
    const labels = batch.labelSets?.[row] ?? this.singleLabels[batch.labels[row]];
    this.hash = batch.hashes[row];
    parts.statuses.add("ok", labels);
    for (let at = 0; at < labels.length; at++) parts.classSample.add(labels[at], this.hash, batch, row);
    this.addTime(batch, row, labels);

    const language = this.languageAt(batch, row);
    parts.languages.add(language, labels);
    this.addOverTime(Facet.language, language, labels);
    if (batch.source !== undefined) this.addOverTime(Facet.source, batch.source, labels);

    for (const { theme, label } of batch.themes?.[row] ?? []) {
      const name = this.spec.themes?.[0][theme] ?? "";
      const own = this.singleLabels[label] ?? labels;
      parts.themes.add(name, own);
      parts.themePosts.add(name, labels);
      this.addOverTime(Facet.theme, name, own);
      this.addOverTime(Facet.themePosts, name, labels);
    }
    if (batch.themes?.[row].length === 0) parts.lacking.add("themes", NO_LABELS);
    const emotions = batch.emotions?.[row];
    if (batch.emotions && !emotions) parts.lacking.add("emotions", NO_LABELS);
    if (emotions) this.addOverTime(Facet.emotion, READ_FOR_EMOTIONS, labels);
    if (emotions?.length === 0) parts.emotions.add(NO_EMOTION, labels);
    for (const emotion of emotions ?? []) {
      parts.emotions.add(emotion, labels);
      this.addOverTime(Facet.emotion, emotion, labels);
    }

    const place = batch.places?.[row];
    if (place) {
      this.addPlace(place, labels);
      this.addMember(Facet.country, place.country, batch, row, labels);
    }
    for (let column = 0; batch.groups && column < this.spec.by.length; column++) {
      const name = groupKey(batch.groups[column][row]);
      parts.groups.items[column].add(name, labels, this.hash);
      this.addMember(FIRST_COLUMN + column, groupId(name), batch, row, labels);
    }
    const mentions = batch.aspects?.[row];
    if (batch.aspects && !mentions) parts.lacking.add("aspects", NO_LABELS);
    if (!mentions?.length) return;
    for (const { term, polarity, partOf } of verdictsOn(mentions))
      parts.aspects.add([term, ...partOf].join(PART_MARK), polarity < 0 ? NO_LABELS : [polarity], this.hash);
  }

  private addTime(batch: ScoredBatch, row: number, labels: readonly number[]): void {
    const instant = batch.times ? batch.times[row] : Number.NaN;
    this.day = UNDATED;
    if (!isUsableTime(instant)) return;
    const clock = instant + this.offsetAt(instant);
    this.hour = periodAt("hour", clock) | 0;
    this.day = periodAt("day", clock) | 0;
    this.parts.hours.add(this.hour, labels);
    this.parts.days.add(this.day, labels);
    this.parts.daySample.add(this.day, this.hash, batch, row);
  }

  private addOverTime(facet: number, name: string, labels: readonly number[]): void {
    if (this.day === UNDATED) return;
    this.parts.facetDays.items[facet].add(name, this.day, labels);
    this.parts.facetHours.items[facet].add(name, this.hour, labels);
  }

  /** Counts the row as one of a group's: over time, and by theme and emotion. */
  private addMember(facet: number, name: string, batch: ScoredBatch, row: number, labels: readonly number[]): void {
    const { facetThemes, facetEmotions, quotes } = this.parts;
    this.addOverTime(facet, name, labels);
    if (this.spec.examples)
      for (const label of labels) quotes.add(quoteStratum(facet, name, label), this.hash, batch, row);
    const emotions = batch.emotions?.[row];
    if (emotions) facetEmotions.items[facet].add(name, READ_FOR_EMOTIONS, labels);
    for (const emotion of emotions ?? []) facetEmotions.items[facet].add(name, emotion, labels);
    if (!batch.themes) return;
    for (const { theme, label } of batch.themes[row])
      facetThemes.items[facet].add(name, this.spec.themes?.[0][theme] ?? "", this.singleLabels[label] ?? labels);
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
