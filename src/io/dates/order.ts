import { InputError } from "../../base/errors.ts";
import type { DateOrder } from "../options.ts";
import type { Table } from "../table.ts";
import { possibleOrders } from "./parse.ts";

/** Every date in a column could be read day first or month first. */
export class AmbiguousDatesError extends InputError {
  constructor(
    where: string,
    readonly example: string,
  ) {
    super(
      `${where}: "${example}" may be day first or month first, and no other row settles it. ` +
        "Add --date-order dmy or --date-order mdy, or --time none to do without dates.",
    );
  }
}

/** Settles the dates of several inputs. One that proves no order takes that of others with the same columns. */
export async function settleAllDates(tables: Table[]): Promise<void> {
  const doubts = new Map<Table, AmbiguousDatesError>();
  for (const table of tables) {
    await table.settleDates().catch((error) => {
      if (!(error instanceof AmbiguousDatesError)) throw error;
      doubts.set(table, error);
    });
  }
  for (const [table, doubt] of doubts) {
    const alike = tables.filter(({ columns }) => String(columns) === String(table.columns));
    const orders = new Set(alike.flatMap(({ layout }) => layout.dateOrder ?? []));
    if (orders.size !== 1) throw doubt;
    [table.layout.dateOrder] = orders;
  }
}

/** The order that a column's dates prove. Undefined when their spelling needs none. */
export async function settleDateOrder(table: Table): Promise<DateOrder | undefined> {
  const proofs = new Map<DateOrder, string>();
  let doubt: AmbiguousDatesError | undefined;
  for await (const rows of table.lookAhead()) {
    const cells = rows.role("time");
    for (const [row, cell] of cells.entries()) {
      const orders = cell === cells[row - 1] || rows.problems.has(row) ? undefined : possibleOrders(cell);
      if (orders?.length === 1 && !proofs.has(orders[0])) proofs.set(orders[0], `"${cell}" at line ${rows.line(row)}`);
      const twoWays = orders?.length === 2 && !/^\D*0?(\d+)\D+0?\1\D/.test(cell);
      if (twoWays) doubt ??= new AmbiguousDatesError(`${table.path}, line ${rows.line(row)}`, cell);
    }
    if (proofs.has("dmy") && proofs.has("mdy")) {
      throw new InputError(
        `${table.path}: The dates are in two orders: ${proofs.get("dmy")} and ${proofs.get("mdy")}. ` +
          "Make them agree, or choose with --date-order dmy or mdy, which leaves the others undated.",
      );
    }
    if (proofs.size) return proofs.has("ymd") && proofs.size === 1 ? "ymd" : proofs.has("dmy") ? "dmy" : "mdy";
    // A column whose first dates are all plain is taken to stay so.
    if (!doubt && cells.some((cell) => cell && !possibleOrders(cell))) return undefined;
  }
  if (doubt) throw doubt;
  return undefined;
}
