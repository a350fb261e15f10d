/** Finds for each column the narrowest of DuckDB's types that holds all its values without loss. */
export class ColumnTypes {
  private readonly types: Map<string, string | undefined>;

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
    return this;
  }

  names(): string[] {
    return [...this.types.keys()];
  }

  list(): [column: string, type: string][] {
    return Array.from(this.types, ([name, type]) => [name, type ?? "VARCHAR"]);
  }

  /** For a table whose cells are all text. */
  allText(): this {
    for (const name of this.types.keys()) this.types.set(name, "VARCHAR");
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
