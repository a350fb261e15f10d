// The one map: a block of rows becomes scored rows and their counts. Threads, Spark and the server all come through here.

import { InputError } from "../base/errors.ts";
import type { Tallier, Tally } from "../findings/tally.ts";
import type { Block } from "../io/block.ts";
import { openRows } from "../io/detect.ts";
import { MAX_TEXT_LENGTH } from "../io/limits.ts";
import { appendColumns } from "../io/output/append.ts";
import type { Rows } from "../io/rows.ts";
import { EMPTY, UNSUPPORTED_LANGUAGE } from "../models/contract.ts";
import type { Place, PlaceClues } from "../places/locate.ts";
import { STATUSES } from "../scored/columns.ts";
import { addedColumns, type ScoredRows } from "./added-columns.ts";
import { filterRows, type Removals } from "./filters.ts";
import type { Plan } from "./plan.ts";
import type { Scorer } from "./scorer.ts";
import { type Totals, totalsOf } from "./totals.ts";

const [OK, NO_TEXT, OTHER_LANGUAGE, FILTERED, MALFORMED, TOO_LONG] = STATUSES.keys();

export interface Task {
  /** Its index in `Plan.inputs`. */
  input: number;
  block: Block;
  /** Present when the filters have already been applied. */
  removals?: Removals;
}

export interface Mapped {
  /** The rows in the plan's style, with no header. */
  bytes: Uint8Array<ArrayBuffer>;
  totals: Totals;
  /** Complete only when merged with every earlier one from the same mapper. */
  tally?: Tally;
}

export type Mapper = (task: Task) => Promise<Mapped>;

export async function openMapper(plan: Plan, scorer: Scorer): Promise<Mapper> {
  const tallier = plan.tally && new (await import("../findings/tally.ts")).Tallier(plan.tally);
  const locate = plan.geo ? (await import("../places/locate.ts")).locate : undefined;

  return async ({ input, block, removals: given }) => {
    const { name, layout, by } = plan.inputs[input];
    const rows = openRows(block, layout);
    if (plan.style.drop === undefined && !layout.roles.mark) refuseEarlierResults(rows, name);
    const texts = rows.texts();
    const removals = given ?? filterRows(rows, texts, plan.filters);
    const scored = await scoreRows(scorer, texts, removals);
    if (locate) scored.places = placesOf(rows, locate);
    const { bytes, escapedCells } = appendColumns(rows, addedColumns(plan, scorer.info, scored, input), plan.style);
    const totals = totalsOf(rows, scored, removals, name, scorer.info.classes);
    return {
      bytes,
      totals: { ...totals, escapedCells },
      tally: tallier && tallyOf(tallier, rows, texts, scored, removals, by),
    };
  };
}

/** Blanks the texts that are not to be scored, which keeps every list aligned with the rows. */
async function scoreRows(scorer: Scorer, texts: string[], removals: Removals): Promise<ScoredRows> {
  const statuses = new Uint8Array(texts.length);
  for (let row = 0; row < texts.length; row++) {
    if (removals[row]) statuses[row] = removals[row] === "malformed" ? MALFORMED : FILTERED;
    else if (texts[row].length > MAX_TEXT_LENGTH) statuses[row] = TOO_LONG;
    // From here on the list holds only filters.
    if (statuses[row] === MALFORMED) removals[row] = undefined;
    if (statuses[row] !== OK) texts[row] = "";
  }
  const scores = await scorer.score(texts);
  const { labels } = scores;
  for (let row = 0; row < texts.length; row++) {
    if (statuses[row] !== OK) labels[row] = EMPTY;
    else if (labels[row] < 0) statuses[row] = labels[row] === UNSUPPORTED_LANGUAGE ? OTHER_LANGUAGE : NO_TEXT;
  }
  return { ...scores, statuses };
}

function placesOf(rows: Rows, locate: (clues: PlaceClues) => Place | undefined): (Place | undefined)[] {
  const [texts, countries, lats, lons] = (["place", "country", "lat", "lon"] as const).map((role) => rows.role(role));
  const degrees = (cell: string) => {
    const value = cell ? Number.parseFloat(cell.replace(",", ".")) : Number.NaN;
    return Number.isNaN(value) ? undefined : value;
  };
  return texts.map((text, row) => {
    if (!text && !countries[row] && !lats[row]) return undefined;
    return locate({ text, country: countries[row] || undefined, lat: degrees(lats[row]), lon: degrees(lons[row]) });
  });
}

function tallyOf(tallier: Tallier, rows: Rows, texts: string[], scored: ScoredRows, filters: Removals, by: string[]) {
  const statuses = new Array<string>(rows.length);
  for (let row = 0; row < statuses.length; row++) statuses[row] = STATUSES[scored.statuses[row]];
  const times = rows.layout.roles.time && rows.times();
  tallier.add({ ...scored, statuses, filters, texts, times, groups: by.map((column) => rows.cells(column)) });
  return tallier.take();
}

/** A JSON record may hold results even when the first rows did not. */
export function refuseEarlierResults(rows: Rows, name: string): void {
  if (rows.layout.syntax !== "json" || !rows.bytes.includes('"tm_')) return;
  for (let row = 0; row < rows.length; row++) {
    if (!rows.problems.has(row)) refuseAddedColumns(Object.keys(rows.record(row)), `${name}, line ${rows.line(row)}`);
  }
}

export function refuseAddedColumns(columns: readonly string[], where: string): void {
  const taken = columns.find((column) => column.startsWith("tm_"));
  if (taken)
    throw new InputError(`${where}: There is a column ${taken} already. Add --replace to score these rows again.`);
}
