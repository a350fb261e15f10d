import { existsSync, readFileSync } from "node:fs";
import { vi } from "vitest";
import { collect } from "../../src/commands/collect.ts";
import { testClock } from "./services.ts";

export const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 5 });
export const numbered = (count, first = 0) => Array.from({ length: count }, (_, index) => `post ${first + index}`);

/** The whole lines of a JSON Lines file. */
export function linesIn(path) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export const textsIn = (path) => linesIn(path).map((post) => post.text);

/** Starts a collector against a stand-in, on a clock that skips its waits. */
export function startCollector(name, service, options) {
  const stop = new AbortController();
  const run = { clock: options.clock ?? testClock(), notices: [] };
  const settings = { server: service.address, signal: stop.signal, onNotice: (notice) => run.notices.push(notice) };
  run.done = collect(name, { ...settings, ...options, clock: run.clock });
  run.stop = () => {
    stop.abort();
    return run.done;
  };
  return run;
}
