// Reads back what `score` or `analyze` wrote.
import { InputError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { POLARITIES } from "../base/polarity.ts";
import { remembering } from "../base/remembering.ts";
import { PERIODS, type Period, periodNamer, periodOfGrouping } from "../findings/periods.ts";
import { refusePersonalColumn } from "../findings/personal.ts";
import { groupKey } from "../findings/tally.ts";
import type { ReadOptions } from "../io/options.ts";
import type { Rows } from "../io/rows.ts";
import { inputName, openTable, type Table } from "../io/table.ts";

const PROBABILITY = "tm_p_";

export interface ScoredRow {
  /** The model's classes, as positions. */
  labels: number[];
  /** Per class. A rule-based model gives 1 for its answer and 0 for the rest. */
  predictions: number[];
}

/** Some rows of the file. A column is decoded only if it is asked for. */
export interface ScoredBlock {
  /** Of its first row: from 1, counting unscored rows too. */
  firstNumber: number;
  length: number;
  /** The rows whose status is `ok`. */
  scored: number[];
  /** For each key, each row's value. */
  keys: string[][];
  texts(): string[];
  labels(): ScoredRow["labels"][];
  predictor(): (row: number) => ScoredRow["predictions"];
}

/** One string for a row's values of some keys. */
export function combination(keys: string[][], row: number): string {
  return keys.length > 1 ? JSON.stringify(keys.map((values) => values[row])) : (keys[0]?.[row] ?? "");
}

export class ScoredFile {
  readonly classes: string[];
  readonly multiLabel: boolean;
  private readonly probabilityColumns: string[];

  private constructor(
    readonly table: Table,
    columns: string[],
    private readonly timeZone: string,
  ) {
    this.probabilityColumns = columns.filter((column) => column.startsWith(PROBABILITY));
    this.multiLabel = columns.includes("tm_labels");
    const named = this.probabilityColumns.map((column) => column.slice(PROBABILITY.length));
    this.classes = named.length > 0 ? named : [...POLARITIES];
    if (!columns.includes("tm_status") || !(this.multiLabel || columns.includes("tm_label"))) {
      throw new InputError(
        `${inputName(table.path)} has no tm_label and tm_status columns. Give the file that "tonemill score" or "tonemill analyze" wrote.`,
      );
    }
    table.require("text");
  }

  static async open(path: string, options: ReadOptions): Promise<ScoredFile> {
    const table = await openTable(path, options);
    return new ScoredFile(table, await table.allColumns(), options.timeZone ?? "UTC");
  }

  /** A key is a column, or a period such as `week`. */
  async *blocks(keys: readonly string[]): AsyncGenerator<ScoredBlock> {
    const readers = [];
    for (const key of keys) readers.push(await this.keyReader(key));
    let firstNumber = 1;
    for await (const rows of this.table.lookAhead()) {
      const scored: number[] = [];
      for (const [row, status] of rows.cells("tm_status").entries()) if (status === "ok") scored.push(row);
      const times = once(() => rows.times());
      const labels = once(() => this.labelsOf(rows));
      yield {
        firstNumber,
        length: rows.length,
        scored,
        keys: readers.map((read) => read(rows, times)),
        texts: once(() => rows.texts()),
        labels,
        predictor: () => this.predictor(rows, labels()),
      };
      firstNumber += rows.length;
    }
  }

  private labelsOf(rows: Rows): number[][] {
    const positions = (names: unknown[]) => names.map((name) => this.classes.indexOf(String(name)));
    if (this.multiLabel) return rows.values("tm_labels").map((list) => (Array.isArray(list) ? positions(list) : []));
    return rows.cells("tm_label").map(remembering((label: string) => positions(label ? [label] : [])));
  }

  private predictor(rows: Rows, labels: number[][]): (row: number) => number[] {
    const probabilities = this.probabilityColumns.map((column) => rows.cells(column));
    return (row) => {
      const predictions = this.classes.map((_, at) =>
        probabilities.length > 0 ? decimalOf(probabilities[at][row]) : Number(labels[row].includes(at)),
      );
      if (!labels[row].includes(-1) && predictions.every((value) => value >= 0 && value <= 1)) return predictions;
      throw new InputError(
        `${inputName(this.table.path)}, line ${rows.line(row)}: the tm_ columns are not as Tonemill wrote them. Score the file again.`,
      );
    };
  }

  /** Undefined for a key that names a column. */
  periodOf(key: string): Period | undefined {
    const lower = key.toLowerCase();
    return periodOfGrouping(lower) ?? PERIODS.find((name) => name === lower && !this.hasColumn(key));
  }

  private hasColumn(name: string): boolean {
    return this.table.columns.some((column) => column.toLowerCase() === name.toLowerCase());
  }

  private async keyReader(key: string): Promise<(rows: Rows, times: () => Float64Array) => string[]> {
    const period = this.periodOf(key);
    if (period) {
      this.table.require("time");
      await this.table.settleDates();
      const name = periodNamer(period, this.timeZone);
      return (_, times) => [...times()].map(name);
    }
    const column = this.table.column(!this.hasColumn(key) && /^(country|region)$/i.test(key) ? `tm_${key}` : key);
    refusePersonalColumn(column, this.table.roles.author);
    return (rows) => rows.cells(column).map(groupKey);
  }
}

/** A spreadsheet may have saved it with a decimal comma. */
export function decimalOf(cell: string): number {
  return cell ? Number(cell) || Number(cell.replace(",", ".")) : Number.NaN;
}
