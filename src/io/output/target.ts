// Where output may go, and in which format.
import { stat } from "node:fs/promises";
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

/** Also sees through links and other spellings of a path. */
export async function refuseToReplaceInput(output: string, inputs: readonly string[]): Promise<void> {
  const identify = async (path: string) => {
    const info = await stat(path, { bigint: true }).catch(() => undefined);
    return info?.isFile() ? `${info.dev}:${info.ino}` : undefined;
  };
  const target = await identify(output);
  if (!target) return;
  for (const input of inputs) {
    if (target === (await identify(input === "-" ? "/dev/stdin" : input))) {
      throw new InputError(`${output} is an input, and is never replaced. Choose another name for the output.`, {
        code: "would_overwrite",
      });
    }
  }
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
