// Installs the dependencies when a fresh clone has none, so that one command is enough.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/esbuild")) execSync("npm ci --ignore-scripts --include=dev", { stdio: ["ignore", 2, 2] });
