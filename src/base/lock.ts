import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { InputError } from "./errors.ts";

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

const held = new Set<string>();

/** Claims `guarded` for this process, and returns the way to let go. A killed process's claim is taken over. */
export function takeLock(lockFile: string, guarded: string): () => void {
  try {
    writeFileSync(lockFile, String(process.pid), { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const pid = Number(readFileSync(lockFile, "utf8"));
    // A restarted container gives its process the same number again.
    if (pid === process.pid ? held.has(lockFile) : isRunning(pid)) {
      throw new InputError(
        `${guarded} is in use by process ${pid}. Stop it first, or delete ${lockFile} if it has ended.`,
      );
    }
    writeFileSync(lockFile, String(process.pid));
  }
  held.add(lockFile);
  return () => {
    held.delete(lockFile);
    rmSync(lockFile, { force: true });
  };
}
