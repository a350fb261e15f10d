// From the user's inputs and options to a plan. Whatever can be refused is refused here, before a row is written.

import { refusePersonalColumn } from "../findings/personal.ts";
import { settleAllDates } from "../io/dates/order.ts";
import { CellSpeller } from "../io/formats/csv/spelling.ts";
import type { ParquetPlan } from "../io/formats/parquet.ts";
import type { RowStyle } from "../io/output/append.ts";
import type { OutputKind } from "../io/output/target.ts";
import { inputName, type Table } from "../io/table.ts";
import { RESULT_COLUMNS } from "../scored/columns.ts";
import { addedTypes } from "./added-columns.ts";
import { filtersByDate, rowFiltersOf } from "./filters.ts";
import { refuseAddedColumns } from "./map.ts";
import type { ScoringOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { openScorer, type Scorer } from "./scorer.ts";

export interface Prepared {
  tables: Table[];
  scorer: Scorer;
  plan: Plan;
  /** What stands before the rows. */
  header: string;
  /** For packing a draft in JSON Lines into Parquet or a workbook. */
  packing: ParquetPlan;
}

export interface Target extends OutputKind {
  /** A stream keeps the input's delimiter and gets no byte order mark unless asked. */
  stream?: boolean;
}

/** `by` asks for a tally, and names the columns to compare by. */
export async function prepare(
  tables: Table[],
  target: Target,
  options: ScoringOptions,
  by?: string[],
): Promise<Prepared> {
  const filters = rowFiltersOf(options);
  for (const table of tables) {
    if (table.detected.sample.length) table.require("text");
    if (!options.replace) refuseAddedColumns(table.columns, inputName(table.path));
    if (filtersByDate(filters)) table.require("time");
  }
  if (by || filtersByDate(filters)) await settleAllDates(tables);
  const placed = tables.some((table) => table.hasPlaces);
  if (options.geo && !placed) tables[0].require("place");
  const geo = placed && Boolean(options.geo || by);
  const inputs = tables.map((table) => ({
    name: inputName(table.path),
    layout: table.layout,
    by: (by ?? []).map((name) => groupColumn(table, name)),
  }));

  const { model, emotions, aspects, device, precision, threads, onProgress } = options;
  const choice = { model, emotions, aspects, device, precision };
  const scorer = await openScorer({ ...choice, threads, onProgress });
  const { style, ownTypes } = await styleOf(tables, target, options);
  const tally = by && { classes: scorer.info.classes, timeZone: options.timeZone ?? "UTC", by: inputs[0].by };
  const plan: Plan = { inputs, scorer: choice, filters, style, geo, tally };

  const added = addedTypes(plan, scorer.info);
  const packing = style.addedOnly
    ? { types: added, beside: { paths: tables.map(({ path }) => path), columns: style.columns } }
    : { types: [...ownTypes, ...added] };
  if (style.syntax === "json") return { tables, scorer, plan, header: "", packing };
  // Names that were empty or repeated are written back as they were.
  const { header: written = [], columns } = tables[0].layout;
  const names = [
    ...style.columns.map((name) => written[columns.indexOf(name)] ?? name),
    ...added.map(([name]) => name),
  ];
  const bom = options.bom ?? (!target.stream && tables[0].source.bom);
  const header = `${bom ? "\ufeff" : ""}${new CellSpeller(style.delimiter, style.verbatim).row(names)}\n`;
  return { tables, scorer, plan, header, packing };
}

async function styleOf(tables: Table[], { format, stream }: Target, options: ScoringOptions) {
  const addedOnly = format === "parquet" && tables.every((table) => table.format === "parquet");
  // JSON needs no list of columns, which saves a pass over the input.
  const listed = format !== "jsonl" && format !== "json" && !addedOnly;
  const types = [];
  for (const table of listed ? tables : []) types.push(await table.columnTypes());
  const allTypes = types.length ? types.reduce((all, next) => all.merge(next)).list() : [];

  const drop = options.replace ? RESULT_COLUMNS + (tables.length > 1 ? "|^tm_source$" : "") : undefined;
  const kept = (name: string) => drop === undefined || !new RegExp(drop).test(name);
  const ownTypes = allTypes.filter(([name]) => kept(name));
  const names = listed ? ownTypes.map(([name]) => name) : [...new Set(tables.flatMap(({ columns }) => columns))];
  const style: RowStyle = {
    syntax: format === "csv" || format === "tsv" ? "csv" : "json",
    delimiter: format === "tsv" ? "\t" : stream ? tables[0].layout.delimiter : ",",
    verbatim: options.verbatim ?? false,
    columns: names.filter(kept),
    drop,
    addedOnly,
  };
  return { style, ownTypes };
}

function groupColumn(table: Table, name: string): string {
  const column = table.column(name);
  refusePersonalColumn(column, table.roles.author);
  return column;
}

/** The inputs' own format where they share one that can be written, and JSON Lines otherwise. */
export function formatLike(tables: Table[]): OutputKind["format"] {
  const [{ format }] = tables;
  const shared = tables.every((table) => table.format === format);
  return shared && (format === "csv" || format === "tsv" || format === "parquet" || format === "xlsx")
    ? format
    : "jsonl";
}
