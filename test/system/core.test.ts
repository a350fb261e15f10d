import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { build as viteBuild } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { ROOT, scratchFolder } from "../support/command.ts";

const project = scratchFolder();
const TEXTS = [
  "Not bad at all",
  "Sharp screen, hopeless battery &amp; a sloooow charger 😡 #worstdayever",
  "It isnâ€™t good<br />I'm terrified of the results",
  "Muy malo, no lo recomiendo",
  "",
];
const callAll = (library, texts) =>
  texts.map((text) => ["sentiment", "emotions", "aspects", "explain"].map((name) => library[name](text)));

/** Each bundler has its own way to bring a file along. */
const SPANISH = {
  esbuild: 'import bytes from "tonemill/languages/es"; const spanish = async () => bytes;',
  Vite: 'import url from "tonemill/languages/es?url"; const spanish = async () => (await fetch(url)).arrayBuffer();',
};
const PAGE = `import { addLanguage, aspects, emotions, explain, sentiment } from "tonemill/core";
globalThis.run = async (texts) => {
  const before = sentiment(texts[3]);
  addLanguage(await spanish());
  return { before, results: (${callAll})({ aspects, emotions, explain, sentiment }, texts) };
};`;

function withEsbuild(entry, outfile = join(project, `${entry}.bundle.js`)) {
  buildSync({
    entryPoints: [join(project, entry)],
    bundle: true,
    format: "esm",
    platform: "browser",
    loader: { ".tm": "binary" },
    outfile,
  });
  return outfile;
}

async function withVite(entry) {
  const rollupOptions = {
    input: join(project, entry),
    output: { entryFileNames: "bundle.js", assetFileNames: "[name][extname]" },
  };
  await viteBuild({ root: project, configFile: false, logLevel: "error", build: { rollupOptions, outDir: "vite" } });
  return join(project, "vite/bundle.js");
}

const BUNDLERS = { esbuild: withEsbuild, Vite: withVite };
const files = { "/es.tm": join(project, "vite/es.tm") };
const server = createServer(({ url }, response) => {
  response.setHeader("content-type", url === "/page.js" ? "text/javascript" : "text/html");
  response.end(files[url] ? readFileSync(files[url]) : '<!doctype html><script type="module" src="/page.js"></script>');
});
let browser: Awaited<ReturnType<typeof launchBrowser>>;

beforeAll(async () => {
  mkdirSync(join(project, "node_modules"));
  symlinkSync(ROOT, join(project, "node_modules/tonemill"), "junction");
  writeFileSync(join(project, "small.js"), 'import { sentiment } from "tonemill/core"; console.log(sentiment("ok"));');
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

it.each(Object.keys(BUNDLERS))("gives Node's results in Chromium, bundled by %s", async (name) => {
  writeFileSync(join(project, "page.js"), `${SPANISH[name]}\n${PAGE}`);
  files["/page.js"] = await BUNDLERS[name]("page.js");
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const { before, results } = await page.evaluate((texts) => globalThis.run(texts), TEXTS);
  expect(before).toMatchObject({ status: "unsupported_language", language: "es" });
  expect(results[3][0].label).toBe("negative");
  const inNode = callAll(await import(pathToFileURL(join(ROOT, "dist/index.js")).href), TEXTS);
  // Engines may differ in the last digit of exp and log, which only the fine emotions and the words' weights use.
  const rounded = (all) => JSON.stringify(all, (_, value) => (typeof value === "number" ? value.toFixed(9) : value));
  expect(results.map(([sentiment]) => sentiment)).toEqual(inNode.map(([sentiment]) => sentiment));
  expect(rounded(results)).toBe(rounded(inNode));
});

it.each(Object.keys(BUNDLERS))("leaves out the models that a page does not use, bundled by %s", async (name) => {
  const sizeOf = (file) => statSync(join(ROOT, `dist/core/${file}.tm.js`)).size;
  const needed = sizeOf("sentiment") + sizeOf("languages") + sizeOf("words");
  const { size } = statSync(await BUNDLERS[name]("small.js"));
  expect(size).toBeGreaterThan(needed);
  expect(size).toBeLessThan(needed + 400_000);
});
