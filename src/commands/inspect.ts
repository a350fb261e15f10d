import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { checkOptions } from "../base/options.ts";
import type { Roles } from "../io/columns/roles.ts";
import { type DateOrder, readOptions } from "../io/options.ts";
import { withTables } from "../io/table.ts";

const SAMPLE_ROWS = 5;

export const inspectSchema = z.strictObject(readOptions);

export type InspectOptions = z.infer<typeof inspectSchema>;

export interface Inspection {
  format: string;
  compression?: string;
  encoding: string;
  delimiter?: string;
  /** Whether a delimited file names its columns. */
  header?: boolean;
  /** The known export that it is, such as `X API v2`. */
  export?: string;
  columns: string[];
  /** The columns chosen for each role; the first that is filled in a row wins. */
  roles: Roles;
  /** Where dates such as 03/04/2021 need one. */
  dateOrder?: DateOrder;
  timeZone: string;
  /** The first rows, as scoring would see them. */
  sample: { line: number; text: string; time?: string; place?: string; label?: string; problem?: string }[];
  /** What `score` or `analyze` would stop and ask about. */
  questions: string[];
}

/**
 * Says how a file would be read, without scoring it. Of a folder, it shows the first file.
 *
 * @example
 * const { format, roles, questions } = await inspect("export.csv");
 */
export async function inspect(input: string, options?: InspectOptions): Promise<Inspection> {
  return withTables(input, checkOptions(inspectSchema, options), async ([table]) => {
    const questions: string[] = [];
    for (const settle of [async () => table.require("text"), () => table.settleDates()]) {
      await settle().catch((error) => {
        if (!(error instanceof InputError)) throw error;
        questions.push(error.message);
      });
    }
    const { layout, source, detected } = table;
    const rows = detected.sample;
    const [texts, times, places, labels] = [rows.texts(), rows.times(), rows.role("place"), rows.role("label")];
    const delimited = table.format === "csv" || table.format === "tsv";
    return {
      format: table.format,
      compression: source.compression,
      encoding: source.encoding,
      delimiter: delimited ? layout.delimiter : undefined,
      header: layout.syntax === "csv" ? layout.header !== undefined : undefined,
      export: detected.known?.name,
      columns: table.columns,
      roles: table.roles,
      dateOrder: layout.dateOrder,
      timeZone: layout.timeZone,
      sample: texts.slice(0, SAMPLE_ROWS).map((text, row) => ({
        line: rows.line(row),
        text,
        time: new Date(times[row]).toJSON() ?? undefined,
        place: places[row] || undefined,
        label: labels[row] || undefined,
        problem: rows.problems.get(row)?.message,
      })),
      questions,
    };
  });
}
