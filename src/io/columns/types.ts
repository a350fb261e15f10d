/** What most of a column's cells were in a workbook, other than text, and their number format. */
export interface CellType {
  kind: "number" | "date" | "time" | "boolean";
  format: string;
}

export type TypedColumn = [column: string, type: string, inWorkbook?: CellType];

/** Finds for each column the narrowest of SQL's types that holds all its values without loss. */
export class ColumnTypes {
  private readonly types: Map<string, string | undefined>;
  private readonly cellTypes = new Map<string, CellType | undefined>();

  constructor(names: readonly string[]) {
    this.types = new Map(names.map((name) => [name, undefined]));
  }

  get size(): number {
    return this.types.size;
  }

  see(record: Record<string, unknown>): void {
    for (const name in record) this.widen(name, typeOf(record[name]));
  }

  merge(other: ColumnTypes): this {
    for (const [name, type] of other.types) this.widen(name, type);
    for (const [name, cell] of other.cellTypes) this.cellTypes.set(name, this.cellTypes.get(name) ?? cell);
    return this;
  }

  names(): string[] {
    return [...this.types.keys()];
  }

  list(): TypedColumn[] {
    return Array.from(this.types, ([name, type = "VARCHAR"]) => {
      const cell = this.cellTypes.get(name);
      return cell ? [name, type, cell] : [name, type];
    });
  }

  /** For a table whose cells are all text. `cellTypes` says, column by column, what they were in a workbook. */
  allText(cellTypes: readonly (CellType | undefined)[] = []): this {
    for (const [column, name] of this.names().entries()) {
      this.types.set(name, "VARCHAR");
      this.cellTypes.set(name, cellTypes[column]);
    }
    return this;
  }

  private widen(name: string, type: string | undefined): void {
    const known = this.types.get(name);
    if (!known) this.types.set(name, type);
    else if (type && type !== known) this.types.set(name, isNumeric(type) && isNumeric(known) ? "DOUBLE" : "VARCHAR");
  }
}

export function isNumeric(type: string): boolean {
  return type === "BIGINT" || type === "DOUBLE";
}

function typeOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "boolean") return "BOOLEAN";
  if (typeof value === "object") return "JSON";
  // A long id stays text, which keeps every digit in a spreadsheet too.
  if (typeof value !== "number" || Math.abs(value) >= 1e15) return "VARCHAR";
  return Number.isInteger(value) ? "BIGINT" : "DOUBLE";
}
