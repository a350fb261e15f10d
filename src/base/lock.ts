import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { resolve } from "node:path";
import lockfile from "proper-lockfile";
import signalExit from "signal-exit";
import { InputError } from "./errors.ts";

// proper-lockfile's signal hook would end the process at a Ctrl+C that the program handles with `process.once`.
signalExit.unload();
// Node ignores this signal, so that a write past a size limit fails as an error. Removing the hook undid that.
if (process.platform !== "win32") process.on("SIGXFSZ", () => {});

const REFRESH_MS = 1000;
/** How long a lock may go unrefreshed. A holder that still runs may be too busy to refresh it. */
const STALE_MS = { ended: 2000, elsewhere: 10_000, running: 600_000 };
const POLL_MS = 50;

const held = new Map<string, () => void>();
process.once("exit", () => {
  for (const release of held.values()) release();
});

function holderOf(lockFile: string): { state: keyof typeof STALE_MS; pid?: number } {
  let pid: number | undefined;
  try {
    const [number, host] = readFileSync(lockFile, "utf8").split(" ");
    pid = Number(number);
    if (host !== hostname()) return { state: "elsewhere", pid };
    // A restarted container gives its process the same number again.
    return { state: pid !== process.pid && process.kill(pid, 0) ? "running" : "ended", pid };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { state: code === "EPERM" ? "running" : code === "ESRCH" ? "ended" : "elsewhere", pid };
  }
}

/**
 * Claims `guarded` for this process, and returns the way to let go. `lockFile` names the holder, and the lock itself is
 * a folder beside it. A killed process's claim is taken over, after a wait of a few seconds at most.
 */
export function takeLock(lockFile: string, guarded: string): () => void {
  const [path, lockfilePath] = [resolve(lockFile), resolve(`${lockFile}.d`)];
  const refreshedAt = () => statSync(lockfilePath, { throwIfNoEntry: false })?.mtimeMs;
  const firstRefresh = refreshedAt();
  let isLost = false;
  const onCompromised = () => {
    isLost = true;
  };
  for (const giveUpAt = Date.now() + 2 * STALE_MS.elsewhere; ; ) {
    const { state, pid } = holderOf(path);
    try {
      const settings = { lockfilePath, realpath: false, stale: STALE_MS[state], update: REFRESH_MS, onCompromised };
      const unlock = held.has(path) ? undefined : lockfile.lockSync(path, settings);
      if (unlock) {
        const release = () => {
          if (held.get(path) !== release || !held.delete(path) || isLost) return;
          rmSync(path, { force: true });
          unlock();
        };
        held.set(path, release);
        noteHolder(path);
        return release;
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (held.has(path) || state === "running" || refreshedAt() !== firstRefresh || Date.now() > giveUpAt) {
      const holder = pid ? `process ${pid}` : "another process";
      throw new InputError(`${guarded} is in use by ${holder}. Wait for it to end, or stop it first.`, {
        code: "in_use",
      });
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}

function noteHolder(path: string): void {
  try {
    writeFileSync(path, `${process.pid} ${hostname()}`);
  } catch {
    // On a full disk the lock holds without the note.
  }
}
