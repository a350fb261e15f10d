import { InputError } from "../../../base/errors.ts";
import { isObject } from "./text.ts";

const RECORDS_A_CHUNK = 1000;

/** Rows in memory. A `bigint` keeps its digits, as text. */
export async function* jsonLinesOf(records: readonly unknown[]): AsyncGenerator<Buffer> {
  const lineAt = (record: unknown, at: number) => {
    try {
      if (!isObject(record)) throw new Error("it is no object");
      return `${JSON.stringify(record, (_, value) => (typeof value === "bigint" ? String(value) : value))}\n`;
    } catch (error) {
      const reason = (error as Error).message.split("\n")[0];
      throw new InputError(`Row ${at + 1} cannot be read (${reason}). Give plain records, such as { text: "Lovely" }.`);
    }
  };
  for (let start = 0; start < records.length; start += RECORDS_A_CHUNK) {
    const chunk = Array.from(records.slice(start, start + RECORDS_A_CHUNK), (record, at) => lineAt(record, start + at));
    yield Buffer.from(chunk.join(""));
  }
}
