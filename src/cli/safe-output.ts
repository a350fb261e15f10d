import { Writable } from "node:stream";
import { printable } from "./terminal.ts";

/** Standard output for rows that a terminal will show, less the control characters that it would obey. */
export function safeOutput(): Writable {
  return new Writable({
    write: (rows: Buffer, _encoding, done) => process.stdout.write(printable(rows.toString()), done),
  });
}
