// One server and one browser for a test file. Set SCREENSHOTS to a folder to keep a picture of every screen.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { DESKTOP, launchBrowser, PHONE } from "./browser.ts";
import { scratchFolder } from "./command.ts";
import { addStudy, startServer } from "./serving.ts";

const PATIENCE_MS = 120_000;

export const KEYS = { negative: "1", neutral: "2", positive: "3" };

/** Both get the scratch folder, and give further arguments and variables for `serve`. */
export function useApp(argsIn = (_folder) => [], envIn = (_folder) => ({})) {
  const folder = scratchFolder();
  const data = join(folder, "studies");
  const args = ["--data", data, ...argsIn(folder)];
  const app = {
    folder,
    data,
    server: undefined,
    browser: undefined,
    add: (name, content) => addStudy(() => app.server, name, content),
    /** On the same port, once it has been stopped. */
    async startAgain() {
      app.server = await startServer([...args, "--port", new URL(app.server.url).port], envIn(folder));
    },
    /** A signed-in tab at a study's step, or at the first page. It must end with no script error. */
    async open(study, step = "", { context, ...options } = {}) {
      const tabs = context ?? (await app.browser.newContext({ viewport: DESKTOP, ...options }));
      const page = await tabs.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error));
      page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
      page.on("request", (request) => /^http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
      onTestFinished(() => tabs.close().then(() => expect(faults).toEqual([])));
      await page.goto(`${app.server.appUrl}${study ? `#/${study.id}/${step}` : ""}`);
      return tabOf(page);
    },
  };
  beforeAll(async () => {
    [app.server, app.browser] = await Promise.all([startServer(args, envIn(folder)), launchBrowser()]);
  });
  afterAll(() => Promise.all([app.browser?.close(), app.server?.stop()]));
  return app;
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });

async function seriousFindings(frame) {
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate(() => window.axe.run({ iframes: false, resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

function tabOf(page) {
  const see = (words) => page.getByText(words).filter({ visible: true }).first().waitFor();
  const press = (name, role = "button") => page.getByRole(role, { name, exact: true }).click();
  return {
    page,
    see,
    press,
    report: page.frameLocator("iframe:not(.loading)"),
    field: (name) => page.locator(`[name="${name}"]`),
    /** Waits for the words. The screen must then fit a phone, pass axe, name no flag and hold no user's markup. */
    async check(name, words, { withReport = false } = {}) {
      await see(words);
      for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
        await page.setViewportSize(viewport);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect(width, name).toBeLessThanOrEqual(viewport.width);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`), fullPage: true });
      }
      for (const frame of withReport ? page.frames() : [page]) expect(await seriousFindings(frame), name).toEqual([]);
      expect(await page.locator("body :is(img, script)").count(), name).toBe(0);
      expect((await page.getByRole("alert").allTextContents()).join(), name).not.toMatch(/--[a-z]|`/);
    },
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name, "link")]);
      return readFileSync(await download.path(), "utf8");
    },
  };
}
