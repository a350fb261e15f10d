import { existsSync } from "node:fs";
import { copyFile, open, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { InputError } from "../base/errors.ts";
import { replaceWhole } from "../base/whole-file.ts";
import { MAX_ROW_BYTES } from "../io/limits.ts";
import { dropPosts, type Studies } from "./studies.ts";
import { filesOf } from "./study.ts";

const LOOK_EVERY_MS = 500;
/** A last line with no ending is taken as finished once the file has been still for this long. */
const STILL_MS = 10_000;
const MADE_OF_LINES = /\.(jsonl|ndjson|csv|tsv|txt)$/i;

/** Cuts off a line that is still being written, and says whether there was one. */
async function dropUnendedLine(path: string): Promise<boolean> {
  const file = await open(path, "r+");
  try {
    const { size } = await file.stat();
    const start = Math.max(0, size - MAX_ROW_BYTES);
    const { buffer } = await file.read(Buffer.alloc(size - start), 0, size - start, start);
    const end = start + buffer.lastIndexOf("\n") + 1;
    await file.truncate(end);
    return end < size;
  } finally {
    await file.close();
  }
}

/**
 * Analyzes a copy of the file whenever it changes, and returns the way to stop. The whole file is read each time,
 * since a collector also removes posts.
 */
export async function follow(path: string, studies: Studies, onError?: (error: Error) => void) {
  const look = () => stat(path).catch(() => undefined);
  // A collector that was started at the same moment may not have made the file yet.
  if (!((await look())?.isFile() ?? existsSync(dirname(path))))
    throw new InputError(`${path} is not a file to follow.`, { option: "follow" });
  const { store, analyses } = studies;
  const follows = resolve(path);
  const study =
    store.list().find((known) => known.follows === follows) ??
    (await store.create({ name: basename(path), follows }, async () => {}));
  study.live = true;
  const stop = new AbortController();
  let seen = "";
  let cut = false;

  const refresh = async () => {
    const file = await look();
    if (!file) return;
    const state = `${file.ino} ${file.size} ${file.mtimeMs}`;
    const still = Date.now() - file.mtimeMs > STILL_MS;
    if (state === seen && !(cut && still)) return;
    seen = state;
    if (!file.size) return dropPosts(studies, study);
    await replaceWhole(filesOf(study).input, async (copy) => {
      await copyFile(path, copy);
      cut = !still && MADE_OF_LINES.test(path) && (await dropUnendedLine(copy));
    });
    if (!stop.signal.aborted) await (await analyses.start(study)).finished;
  };

  const following = (async () => {
    while (!stop.signal.aborted) {
      const started = performance.now();
      await refresh().catch((error) => stop.signal.aborted || onError?.(error));
      // Resting as long as the work took leaves the machine usable.
      await delay(Math.max(LOOK_EVERY_MS, performance.now() - started), undefined, { signal: stop.signal }).catch(
        () => {},
      );
    }
  })();

  return async () => {
    stop.abort();
    await store.inTurn(study, async () => analyses.stop(study));
    await following;
    await dropPosts(studies, study);
  };
}
