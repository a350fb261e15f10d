import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Lets `write` fill a temporary file beside `path`, then renames it: the file appears whole or not at all. */
export async function replaceWhole(path: string, write: (temporary: string) => Promise<unknown>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${randomUUID()}.${basename(path)}`);
  try {
    await write(temporary);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Removes the temporary files that a kill left. The caller must be the only writer of `path`. */
export async function removeUnfinished(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    if (/^\.[\da-f-]{36}\.(.*)$/s.exec(name)?.[1] === basename(path)) await rm(join(dirname(path), name));
  }
}

export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return replaceWhole(path, (temporary) => writeFile(temporary, content, { flush: true }));
}
