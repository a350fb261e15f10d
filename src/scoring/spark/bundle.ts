// One archive with all that an executor needs: Node, Tonemill, the libraries that scoring uses, and the models.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { mkdir, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { encodeModelFile } from "../../base/model-file.ts";
import { forShell } from "../../base/options.ts";
import { packageFile } from "../../base/package.ts";
import { hubFoldersInUse } from "../../encoders/files.ts";
import { TRANSFORMERS } from "../../models/built-in/accurate-cost.ts";
import type { Plan } from "../plan.ts";
import type { Scorer } from "../scorer.ts";
import type { TidyCopy } from "./parts.ts";

/** With no `copy`, the rows come from Spark and go back to it. */
export type SparkPlan = Plan & { copy?: TidyCopy };

/** The name under which Spark unpacks the archive. */
export const ARCHIVE_ALIAS = "tonemill";
export const WORKER_COMMAND = `sh ${ARCHIVE_ALIAS}/worker.sh`;

/** Large libraries for files, charts and the network, which a worker never loads. */
const LEFT_BEHIND = /^(@duckdb|@observablehq|@hono|@clack)\/|^(hono|linkedom|undici|ws|piscina|\w+-excel-file)$/;
const NOT_FOR_WORKERS = /^package\/(dist\/(core|types|browser)|.*\.(map|md|d\.[cm]?ts))$/;
const NATIVE_RUNTIME = "onnxruntime-node";

/**
 * Spark hides what a script says on standard error, so a failure becomes a last line of output, which the SQL raises.
 * A task has one core, on which the garbage collector's helper threads would only spin.
 */
const workerScript = (node: string | undefined) => `cd "$(dirname "$0")/job" || exit
${node ? "" : "[ -x ../node ] || chmod +x ../node"}
errors=$(mktemp) || exit
trap 'rm -f "$errors"' EXIT
export HF_HUB_CACHE="$PWD/../hub" HF_HUB_OFFLINE=1 TONEMILL_CACHE=/dev/null
${forShell(node ?? "../node")} --single-threaded-gc ../package/dist/cli.js worker "$@" 2>"$errors" && exit
status=$?
printf '\\n!A worker failed with status %s: %s\\n' "$status" "$(tail -c 2000 "$errors" | tr '\\n\\r' '  ')"
cat >/dev/null
`;

/** Returns the archive's path. `node` names the executors' own Node. Training has no plan and no scorer. */
export async function bundle(folder: string, plan?: SparkPlan, scorer?: Scorer, node?: string): Promise<string> {
  const root = join(folder, "bundle");
  // A job starts again when a late date needs another order.
  await rm(root, { recursive: true, force: true });
  const link = async (from: string, to: string) => {
    await mkdir(dirname(join(root, to)), { recursive: true });
    await symlink(resolve(from), join(root, to));
  };
  if (!node) await link(process.execPath, "node");
  for (const part of ["package.json", "dist", "assets", "recipes"])
    await link(packageFile(part), join("package", part));
  const wanted = (name: string) => !LEFT_BEHIND.test(name) && (!scorer || scorer.native || name !== NATIVE_RUNTIME);
  for (const [name, path] of librariesOf(packageFile("."), wanted))
    await link(path, join("package/node_modules", name));

  const shipped = { ...plan?.scorer };
  for (const part of ["model", "emotions", "aspects"] as const) {
    const [, cascade = "", path] = /^(accurate:)?(.*)$/s.exec(String(shipped[part])) ?? [];
    if (typeof shipped[part] !== "string" || !existsSync(path)) continue;
    // A bare name stays bare, so that a built-in model still wins over a file of the same name.
    const inside =
      basename(path) === path && !path.startsWith(".") ? path : join(`for-${part}`, basename(resolve(path)));
    await link(path, join("job", inside));
    shipped[part] = cascade + inside;
  }
  // An encoder may be fetched only when it is first used.
  await scorer?.score(["It is fine."]);
  if (shipped.model === "accurate") {
    const { openPretrained } = await import("../../encoders/pretrained.ts");
    for (const { encoder } of Object.values(TRANSFORMERS)) await openPretrained(encoder);
  }
  for (const cache of hubFoldersInUse) {
    for (const part of ["refs", "snapshots", ".no_exist"].map((name) => join(cache, name)).filter(existsSync)) {
      await link(part, join("hub", relative(dirname(cache), part)));
    }
  }
  await mkdir(join(root, "job"), { recursive: true });
  await writeFile(join(root, "job/plan.tm"), encodeModelFile({ ...plan, scorer: shipped }));
  await writeFile(join(root, "worker.sh"), workerScript(node));
  const archive = join(folder, "tonemill.tar");
  const { create } = await import("tar");
  const filter = (path: string) => !NOT_FOR_WORKERS.test(path);
  create({ file: archive, cwd: root, follow: true, portable: true, sync: true, filter }, await readdir(root));
  return archive;
}

/** The installed folders of a package's dependencies and of theirs. One that is nested travels inside its parent. */
function librariesOf(start: string, wanted: (name: string) => boolean): Map<string, string> {
  const libraries = new Map<string, string>();
  const root = realpathSync(start);
  const visited = new Set([root]);
  for (const folder of visited) {
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const name of Object.keys(dependencies).filter(wanted)) {
      let above = folder;
      while (!existsSync(join(above, "node_modules", name)) && above !== dirname(above)) above = dirname(above);
      const path = realpathSync(join(above, "node_modules", name));
      const nested = above === folder && folder !== root;
      if (!nested && !libraries.has(name)) libraries.set(name, path);
      visited.add(path);
    }
  }
  return libraries;
}
