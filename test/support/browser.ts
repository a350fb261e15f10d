import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 390, height: 844 };

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
// Without these, Chromium calls home at every start.
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Starts the system's Chromium, headless: the one named by `CHROMIUM`, or else the first on PATH. */
export function launchBrowser(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its full path.");
  return chromium.launch({ executablePath, args: FLAGS });
}
