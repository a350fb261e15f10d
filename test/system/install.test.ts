import { execFileSync } from "node:child_process";
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { buildSync, transformSync } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import webpack from "webpack";
import { ROOT, scratchFolder } from "../support/command.ts";

const scratch = scratchFolder();
const repository = join(scratch, "repository");
// What `npm test` sets would send the inner npm back to this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);
const runIn =
  (cwd) =>
  (command, ...args) =>
    execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

const SERVICE = `import { loadModel, sentiment } from "tonemill";
const result = sentiment("not bad at all");
const label: "negative" | "neutral" | "positive" | null = result.label;
// @ts-expect-error A label is never a number.
const wrong: number = result.label;
console.log(label, result.status === "ok" && result.probabilities.positive > 0.5);
loadModel("vader").then((model) => model.score(["awful"])).then(([first]) => console.log(first.label));
`;
const PRINTED = "positive true\nnegative\n";

/** A repository of the working tree as it stands, so that packing rebuilds nothing under the other tests. */
beforeAll(() => {
  const files = runIn(ROOT)("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter(Boolean)) cpSync(join(ROOT, file), join(repository, file));
  const git = (...args) =>
    runIn(repository)("git", "-c", "user.name=test", "-c", "user.email=test@example.org", ...args);
  git("init");
  git("add", ".");
  git("commit", "--message", "Snapshot");
});

const SOURCES = {
  "a packed file": () =>
    join(
      scratch,
      runIn(repository)("npm", "pack", "--silent", "--pack-destination", scratch).trim().split("\n").at(-1),
    ),
  "a git URL": () => `git+${pathToFileURL(repository)}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const project = join(scratch, source);
  const run = runIn(project);
  const tonemill = (...args) => run(join(project, "node_modules/.bin/tonemill"), ...args);
  const examples = join(project, "node_modules/tonemill/examples");

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    writeFileSync(join(project, "service.ts"), SERVICE);
    run("npm", "install", "--prefer-offline", SOURCES[source]());
  });

  it("takes under 220 MB", () => {
    const sizes = readdirSync(project, { recursive: true }).map((file) => lstatSync(join(project, file)).size);
    const megabytes = sizes.reduce((sum, size) => sum + size) / 1e6;
    console.log(`Installed size: ${Math.round(megabytes)} MB`);
    expect(megabytes).toBeLessThan(220);
  });

  it("runs the main job", () => {
    const { rows } = JSON.parse(
      tonemill("analyze", join(examples, "posts.csv"), "--emotions", "--aspects", "-o", "out", "--json"),
    );
    expect(rows.scored).toBeGreaterThan(200);
    expect(readFileSync(join(project, "out/report.html"), "utf8")).toContain("<svg");
  });

  it("trains an LSTM and scores with it", () => {
    tonemill("train", join(examples, "posts.csv"), "--label-with", "sentiment", "--recipe", "lstm", "-o", "lstm.tm");
    expect(tonemill("score", join(examples, "posts.csv"), "--model", "lstm.tm")).toMatch(/tm_p_positive.*,ok/s);
  });

  it("has types", () => {
    const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
    expect(run(join(ROOT, "node_modules/.bin/tsc"), "service.ts", "--strict", "--module", "nodenext", ...types)).toBe(
      "",
    );
    expect(run(process.execPath, "service.js")).toBe(PRINTED);
  });

  it.each(["esm", "cjs"])("works inside a bundle in %s form", (format) => {
    const outfile = join(project, `bundle/service.${format === "esm" ? "mjs" : "cjs"}`);
    buildSync({
      entryPoints: [join(project, "service.ts")],
      bundle: true,
      platform: "node",
      format,
      outfile,
      logLevel: "error",
    });
    expect(run(process.execPath, outfile)).toBe(PRINTED);
  });

  it("makes a single file of tonemill/core that runs with no package beside it", () => {
    const contents = 'import { sentiment } from "tonemill/core"; console.log(sentiment("not bad at all").label);';
    const outfile = join(scratch, "alone.mjs");
    buildSync({ stdin: { contents, resolveDir: project }, bundle: true, format: "esm", outfile });
    expect(runIn(scratch)(process.execPath, outfile)).toBe("positive\n");
  });

  it("works inside webpack's bundle, in another folder than it was built in", async () => {
    const entry = join(project, "entry.js");
    writeFileSync(entry, transformSync(SERVICE, { loader: "ts" }).code);
    const output = { path: join(project, "bundle"), filename: "packed.cjs" };
    const stats = await promisify(webpack)({ mode: "development", target: "node", context: project, entry, output });
    expect(stats.toString("errors-warnings")).toBe("webpack compiled successfully");
    renameSync(project, `${project} deployed`);
    expect(runIn(scratch)(process.execPath, join(`${project} deployed`, "bundle/packed.cjs"))).toBe(PRINTED);
  });
});
