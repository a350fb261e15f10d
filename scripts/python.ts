// Peers and reference values come from Python. The product itself never needs it.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const DEV_CACHE = process.env.TONEMILL_DEV_CACHE ?? join(homedir(), ".cache", "tonemill-dev");

/** The path of a Python that has these packages, installing them into a private environment where needed. */
export function pythonWith(...packages: string[]): string {
  const environment = join(DEV_CACHE, "python");
  const python = join(environment, "bin", "python");
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", environment], { stdio: "inherit" });
  execFileSync(python, ["-m", "pip", "install", "--quiet", ...packages], { stdio: "inherit" });
  return python;
}
