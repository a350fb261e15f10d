// Reads back what `score` or `analyze` wrote.
import { createHash } from "node:crypto";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../../io/options.ts";
import type { Rows } from "../../io/rows.ts";
import { inputName, openTable, type Table } from "../../io/table.ts";
import { PERIODS, periodNamer, periodOfGrouping } from "../periods.ts";
import { refusePersonalColumn } from "../personal.ts";
import { POLARITY_LABELS } from "../polarity.ts";
import { hashText } from "../strings.ts";
import { groupKey } from "../tally.ts";

const PROBABILITY = "tm_p_";

export interface ScoredRow {
  /** From 1, counting unscored rows too. */
  number: number;
  text: string;
  /** The model's classes, as positions. */
  labels: number[];
  /** Per class. A rule-based model gives 1 for its answer and 0 for the rest. */
  predictions: number[];
  /** The row's value for each key. */
  keys: string[];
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
    this.classes = named.length > 0 ? named : POLARITY_LABELS;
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

  /** Visits each scored row. A key is a column, or a period such as `week`. */
  async scan(keys: readonly string[], visit: (row: ScoredRow) => void): Promise<{ rows: number; fingerprint: string }> {
    const readers = [];
    for (const key of keys) readers.push(await this.keyReader(key));
    const hash = createHash("sha256");
    let number = 0;
    for await (const rows of this.table.lookAhead()) {
      const [texts, statuses, labels] = [rows.texts(), rows.cells("tm_status"), this.labelsOf(rows)];
      const probabilities = this.probabilityColumns.map((column) => rows.cells(column));
      const values = readers.map((read) => read(rows));
      // Escaping apostrophes and line ends differ between formats, and should not change the fingerprint.
      hash.update(texts.map((text, row) => `${hashText(text.replace(/^'|\r/g, "").trim())}:${labels[row]};`).join(""));
      for (let row = 0; row < rows.length; row++) {
        number++;
        if (statuses[row] !== "ok") continue;
        const predictions = this.classes.map((_, at) =>
          probabilities.length > 0 ? decimalOf(probabilities[at][row]) : Number(labels[row].includes(at)),
        );
        if (labels[row].includes(-1) || !predictions.every((value) => value >= 0 && value <= 1)) {
          throw new InputError(
            `${inputName(this.table.path)}, line ${rows.line(row)}: the tm_ columns are not as Tonemill wrote them. Score the file again.`,
          );
        }
        visit({ number, text: texts[row], labels: labels[row], predictions, keys: values.map((cells) => cells[row]) });
      }
    }
    // The letters keep a spreadsheet from taking it for a number.
    return { rows: number, fingerprint: `tm1-${hash.digest("hex").slice(0, 16)}` };
  }

  private labelsOf(rows: Rows): number[][] {
    const lists = this.multiLabel
      ? rows.values("tm_labels").map((list) => (Array.isArray(list) ? list.map(String) : []))
      : rows.cells("tm_label").map((label) => (label ? [label] : []));
    return lists.map((names) => names.map((name) => this.classes.indexOf(name)));
  }

  private async keyReader(key: string): Promise<(rows: Rows) => string[]> {
    const lower = key.toLowerCase();
    const isColumn = this.table.columns.some((column) => column.toLowerCase() === lower);
    const period = periodOfGrouping(lower) ?? PERIODS.find((name) => name === lower && !isColumn);
    if (period) {
      this.table.require("time");
      await this.table.settleDates();
      const name = periodNamer(period, this.timeZone);
      return (rows) => Array.from(rows.times(), name);
    }
    const column = this.table.column(key);
    refusePersonalColumn(column, this.table.roles.author);
    return (rows) => rows.cells(column).map(groupKey);
  }
}

/** A spreadsheet may have saved it with a decimal comma. */
export function decimalOf(cell: string): number {
  return cell ? Number(cell.replace(",", ".")) : Number.NaN;
}
