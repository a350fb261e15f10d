// Where output may go, and in which format.
import { InputError } from "../../base/errors.ts";
import { isHeldOpen } from "../../base/whole-file.ts";

export const OUTPUT_FORMATS = ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"] as const;

export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface OutputKind {
  format: OutputFormat;
  gzip: boolean;
}

export function outputKindOf(path: string): OutputKind {
  const [, extension = "", gzip] = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase()) ?? [];
  const format = OUTPUT_FORMATS.find((name) => name === (extension === "ndjson" ? "jsonl" : extension));
  if (format && !(gzip && ["json", "parquet", "xlsx"].includes(format))) return { format, gzip: Boolean(gzip) };
  const endings = `${OUTPUT_FORMATS.map((name) => `.${name}`).join(", ")}, .csv.gz, .tsv.gz or .jsonl.gz`;
  throw new InputError(`${path}: The name of the output picks its format. End it in ${endings}.`);
}

/** Puts a failure to write into words. */
export function writeFailure(path: string, error: unknown): unknown {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code) || /No space left on device/.test(message)) {
    return new Error(`Cannot write ${path}: the disk is full. Free some space and run it again.`, { cause: error });
  }
  if (isHeldOpen(error)) {
    return new InputError(`Cannot write ${path} (${message}). If another program has it open, close it there.`, {
      code: "in_use",
      cause: error,
    });
  }
  if (!["EACCES", "EROFS", "EISDIR", "ENOTDIR", "EEXIST", "EPERM"].includes(code)) return error;
  return new InputError(`Cannot write ${path} (${message}). Choose another place for the output.`, { cause: error });
}
