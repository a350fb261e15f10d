// From the user's inputs and options to a plan. Whatever can be refused is refused here, before a row is written.

import { InputError } from "../base/errors.ts";
import type { GroupKey } from "../findings/group-keys.ts";
import type { LearnedThemes } from "../findings/theme-format.ts";
import { settleAllDates } from "../io/dates/order.ts";
import { CellSpeller } from "../io/formats/csv/spelling.ts";
import type { ParquetPlan } from "../io/formats/parquet/write.ts";
import { inputName } from "../io/input.ts";
import type { RowStyle } from "../io/output/append.ts";
import type { OutputKind } from "../io/output/target.ts";
import type { Table } from "../io/table.ts";
import type { ThemeModel } from "../models/themes/model.ts";
import { RESULT_COLUMNS } from "../scored/columns.ts";
import { addedTypes } from "./added-columns.ts";
import { corpusTexts } from "./corpus.ts";
import { conditionsIn, filtersByDate, rowFiltersOf } from "./filters.ts";
import { refuseAddedColumns } from "./map.ts";
import type { JobOptions } from "./options.ts";
import type { Plan, PlannedInput } from "./plan.ts";
import { openScorer, type Scorer } from "./scorer.ts";

export interface Prepared {
  tables: Table[];
  scorer: Scorer;
  plan: Plan;
  /** What stands before the rows. */
  header: string;
  /** For packing a draft in JSON Lines into Parquet or a workbook. */
  packing: ParquetPlan;
  /** One for each text column. */
  themes?: LearnedThemes[];
}

/** Finds or reads the themes of one text column. */
export type ThemeLearner = (texts: AsyncIterable<string[]>) => Promise<LearnedThemes & { model: ThemeModel }>;

export interface Target extends OutputKind {
  /** A stream keeps the input's delimiter and gets no byte order mark unless asked. */
  stream?: boolean;
}

/** `by` asks for a tally, and names the columns to compare by. */
export async function prepare(
  tables: Table[],
  target: Target,
  options: JobOptions & { examples?: boolean },
  by?: string[],
  learnThemes?: ThemeLearner,
): Promise<Prepared> {
  const filters = rowFiltersOf(options);
  for (const table of tables) {
    if (table.detected.sample.length) table.require("text");
    if (!options.replace) refuseAddedColumns(table.columns, inputName(table.path));
    if (filtersByDate(filters)) table.require("time");
  }
  if (by || filtersByDate(filters)) await settleAllDates(tables, { restartable: Boolean(by) && !learnThemes });
  const placed = tables.some((table) => table.hasPlaces);
  if (options.geo && !placed) tables[0].require("place");
  const geo = placed && Boolean(options.geo || by);
  const inputs: PlannedInput[] = [];
  for (const table of tables) inputs.push(await planInput(table, options, by));
  if (!placed && inputs[0].by.some(isPlace)) tables[0].require("place");
  const questions = inputs[0].otherTexts && [tables[0].roles.text?.[0] ?? "", ...inputs[0].otherTexts];

  const { model, emotions, aspects, device, precision, threads, onProgress } = options;
  const choice = { model, emotions, aspects, device, precision };
  const scorer = await openScorer({ ...choice, threads, onProgress });
  const { style, ownTypes } = await styleOf(tables, target, options);
  const plan: Plan = { inputs, questions, scorer: choice, filters, style, geo };
  const themes = learnThemes && (await themesOf({ tables, plan }, scorer, learnThemes, options.dedupe ?? false));
  plan.themes = themes?.map(({ model }) => model);
  if (by) {
    const source = (await import("../findings/group-keys.ts")).sourceColumnOf(tables, inputs[0].by, questions ?? []);
    if (source !== undefined) for (const input of inputs) input.by.push({ column: source });
    const names = inputs[0].by.map((key, at) => ("column" in key ? key.column : by[at].trim().toLowerCase()));
    const themeNames = plan.themes?.map(({ names }) => names);
    plan.tally = {
      classes: scorer.info.classes,
      timeZone: options.timeZone ?? "UTC",
      by: names,
      unasked: names.length - by.length,
      questions,
      examples: options.examples,
      themes: themeNames,
    };
  }
  const job = { tables, scorer, plan, themes };

  const added = addedTypes(plan, scorer.info);
  const packing = style.addedOnly
    ? { types: added, beside: { paths: tables.map(({ path }) => path), columns: style.columns } }
    : { types: [...ownTypes, ...added] };
  if (style.syntax === "json") return { ...job, header: "", packing };
  // Names that were empty or repeated are written back as they were.
  const { header: written = [], columns } = tables[0].layout;
  const names = [
    ...style.columns.map((name) => written[columns.indexOf(name)] ?? name),
    ...added.map(([name]) => name),
  ];
  const bom = options.bom ?? (!target.stream && tables[0].source.bom);
  const header = `${bom ? "\ufeff" : ""}${new CellSpeller(style.delimiter, style.verbatim).row(names)}\n`;
  return { ...job, header, packing };
}

async function themesOf(
  corpus: Pick<Prepared, "tables" | "plan">,
  scorer: Scorer,
  learn: ThemeLearner,
  dedupe: boolean,
) {
  const themes = [];
  for (let question = 0; question < (corpus.plan.questions?.length ?? 1); question++) {
    const learned = await learn(corpusTexts(corpus, question, dedupe));
    const typicalScores = [];
    // A complaint is best shown by a sentence that clearly complains.
    for (const sentences of learned.typical) {
      const { labels, values } = await scorer.score(sentences);
      const width = scorer.info.output === "score" ? 1 : scorer.info.classes.length;
      const confidenceAt = (row: number) => Math.abs(values[row * width + (width > 1 ? labels[row] : 0)] ?? 0);
      typicalScores.push(Array.from(labels, (label, row) => ({ label, confidence: confidenceAt(row) })));
    }
    themes.push({ ...learned, typicalScores });
  }
  return themes;
}

async function styleOf(tables: Table[], { format, stream }: Target, options: JobOptions) {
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

const isPlace = (key: GroupKey) => "added" in key && (key.added === "country" || key.added === "region");

async function planInput(table: Table, { text = [], where }: JobOptions, by: string[] = []): Promise<PlannedInput> {
  const texts = [text].flat().map((name, at) => (at ? table.column(name, "text") : (table.roles.text?.[0] ?? name)));
  const twice = texts.find((column, at) => texts.indexOf(column) < at);
  if (twice) throw new InputError((option) => `${option("text")} names ${twice} twice.`, { option: "text" });
  const groupKeys = by.length ? await import("../findings/group-keys.ts") : undefined;
  const keys = groupKeys ? by.map((key) => groupKeys.resolveKey(table, key, texts)) : [];
  if (keys.some((key) => "period" in key)) table.require("time");
  const otherTexts = texts.length > 1 ? texts.slice(1) : undefined;
  return { name: inputName(table.path), layout: table.layout, by: keys, otherTexts, where: conditionsIn(table, where) };
}

/** The inputs' own format where they share one that can be written, and JSON Lines otherwise. */
export function formatLike(tables: Table[]): OutputKind["format"] {
  const [{ format }] = tables;
  const shared = tables.every((table) => table.format === format);
  return shared && (format === "csv" || format === "tsv" || format === "parquet" || format === "xlsx")
    ? format
    : "jsonl";
}
