// No command replaces a file that is neither empty nor its own earlier output, unless it is forced to.
import { readFile, stat } from "node:fs/promises";
import { InputError } from "../../base/errors.ts";
import { readHead } from "../../base/file-head.ts";
import { listInputs, STANDARD_STREAM } from "../input.ts";
import type { SourceOptions } from "../options.ts";
import { openTable, type Table } from "../table.ts";

/** A kind of output, and how to know an earlier one. A file on which `isOwn` fails is not one. */
export interface OwnOutput {
  /** As in "it is not a scored file". */
  name: string;
  /** Says more than "is not …" where that would puzzle. */
  refusal?: string;
  isOwn(path: string, inputs: readonly string[]): Promise<boolean>;
}

export interface OverwriteOptions {
  force?: boolean;
  /** What the command reads, which not even `force` lets it replace. Values that name no file or folder are passed over. */
  reads?: readonly unknown[];
}

/** Also sees through links and other spellings of a path. */
async function refuseToReplaceInput(output: string, inputs: readonly string[]): Promise<void> {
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

/** Call it before any long work. */
export async function checkOutput(path: string, kind: OwnOutput, { force, reads = [] }: OverwriteOptions) {
  const info = path === STANDARD_STREAM ? undefined : await stat(path).catch(() => undefined);
  if (!info) return;
  if (!info.isFile()) {
    const what = info.isDirectory() ? "a folder" : "no ordinary file";
    throw new InputError(`${path} is ${what}. Name a file to write.`, { code: "would_overwrite" });
  }
  const named = reads.flat().filter((read) => typeof read === "string");
  const inputs = (await Promise.all(named.map((read) => listInputs([read]).catch(() => [])))).flat();
  await refuseToReplaceInput(path, inputs);
  if (force || info.size === 0 || (await kind.isOwn(path, inputs).catch(() => false))) return;
  throw new InputError(
    (option) =>
      `${path} ${kind.refusal ?? `is not ${kind.name} as Tonemill wrote it`}, so it was left as it is. ` +
      `Move it or choose another output, or add ${option("force", true)} to replace it.`,
    { code: "would_overwrite", option: "force" },
  );
}

/** Lets `look` read a table that may not be read to its end. */
export async function peekAtTable<T>(
  path: string,
  look: (table: Table) => T | Promise<T>,
  options?: SourceOptions,
): Promise<T> {
  const table = await openTable(path, options);
  try {
    return await look(table);
  } finally {
    table.source.close();
  }
}

export const MODEL_FILE: OwnOutput = {
  name: "a model",
  isOwn: async (path) => (await readHead(path, 8)) === "TONEMILL",
};

/** Every page ends with this footer. */
export const REPORT_PAGE: OwnOutput = {
  name: "a report",
  isOwn: async (path) => (await readFile(path, "latin1")).includes("<footer>Made with Tonemill "),
};
