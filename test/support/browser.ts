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

function findProgram(variable: string, names: string[]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its full path.`);
  return found;
}

/** Starts the system's Chromium, headless: the one named by `CHROMIUM`, or else the first on PATH. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findProgram("CHROMIUM", NAMES), args: FLAGS });
}

/** The same for `FIREFOX`. Playwright drives only its own build of Firefox, so this one is Puppeteer's. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
  return launch({ browser: "firefox", executablePath, defaultViewport: DESKTOP, timeout: 180_000 });
}
