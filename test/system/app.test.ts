// Set SCREENSHOTS to a folder to keep a picture of every page, at desktop and phone width.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DESKTOP, launchBrowser, PHONE } from "../support/browser.ts";
import { scratchFolder } from "../support/command.ts";
import { HOSTILE, postsCsv, startServer, truthOf } from "../support/serving.ts";

const folder = scratchFolder();
const KEYS = { negative: "1", neutral: "2", positive: "3" };
const TOKEN = "a-long-enough-secret";

test("the app goes from an upload to a corrected estimate, through a killed server", async () => {
  const start = (...args) => startServer(["--data", folder, ...args], { TONEMILL_TOKEN: TOKEN });
  let server = await start();
  const browser = await launchBrowser();
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const page = await browser.newPage({ viewport: DESKTOP });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  const press = (name, role = "button") => page.getByRole(role, { name, exact: true }).click();
  const see = async (name, words) => {
    await page.getByText(words).first().waitFor();
    for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      await page.setViewportSize(viewport);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(viewport.width);
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`) });
    }
    expect(await page.locator("body :is(img, script)").count(), name).toBe(0);
  };

  await page.goto(server.url);
  await see("sign-in", "This server is shared");
  await page.getByLabel("Token").fill(TOKEN);
  await press("Sign in");
  await see("home", "Drop a file");
  const buffer = Buffer.from(postsCsv(900));
  await page.locator("[type=file]").setInputFiles({ name: "clinic posts.csv", mimeType: "text/csv", buffer });
  await see("columns", HOSTILE);
  await page.locator("[name=by]").selectOption("channel");
  await press("Analyze");
  await see("progress", "Reading your posts");

  const report = page.frameLocator("iframe:not(.loading)");
  const mark = report.locator('svg [data-label="negative"][data-group="<b>web</b>"]:visible').first();
  await mark.waitFor();
  await see("report", "Click a chart");
  await mark.click();
  await see("posts", HOSTILE);
  expect(await page.locator("dialog h2").textContent()).toContain("<b>web</b>");
  expect(new Set((await page.locator("dialog li p").allTextContents()).map(truthOf))).toContain("negative");
  expect((await page.locator("dialog li mark").allTextContents()).join()).toMatch(/awful|hate|horrible/);
  await page.keyboard.press("Escape");

  await press("Correct the shares", "link");
  await see("sample", "Posts to label");
  await page.getByRole("spinbutton").fill("40");
  await press("Start labelling");
  const given = [];
  const answer = async () => {
    await page.getByText(`Post ${given.length + 1} of 40`).waitFor();
    const label = truthOf(await page.locator("blockquote").textContent());
    await page.keyboard.press(KEYS[label]);
    return label;
  };
  while (given.length < 15) given.push(await answer());
  await see("label", "15 saved");

  await server.stop("SIGKILL");
  await answer();
  await see("label-offline", "That label was not saved");
  server = await start("--port", new URL(server.url).port);
  given.push(await answer());
  await page.getByText("16 saved").waitFor();
  await page.reload();
  while (given.length < 40) given.push(await answer());
  await see("label-done", "That was the last post");

  await press("See the estimate", "link");
  await see("estimate", "going by your 40 labels");
  const [, low, high] = /([\d.]+)% to ([\d.]+)%/.exec(await page.locator(".shares li").first().textContent());
  // A third of the posts are negative. One interval in twenty misses, so it is only asked to be near.
  expect(Math.abs((Number(low) + Number(high)) / 2 - 100 / 3)).toBeLessThan(15);
  await press("See them in the report", "link");
  await report
    .getByText(new RegExp(`${low}%? to ${high}`))
    .first()
    .waitFor();

  await press("Download", "link");
  await see("download", "Your labels");
  const [download] = await Promise.all([page.waitForEvent("download"), press("labels.csv", "link")]);
  const saved = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  expect(saved.map((line) => line.split(",").at(-1))).toEqual(given);
  await press("Tonemill", "link");
  await see("home-with-files", "posts scored");
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
  expect(faults).toEqual([]);
});

test("a followed file's question is settled in the app, and its report then keeps up", async () => {
  const file = join(folder, "growing.csv");
  const rows = (count) =>
    Array.from({ length: count }, (_, row) => `0${1 + (row % 5)}/03/2024,Kenya,I love clinic ${row}\n`).join("");
  writeFileSync(file, `date,location,text\n${rows(200)}`);
  const server = await startServer(["--data", join(folder, "live"), "--follow", file]);
  const browser = await launchBrowser();
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const page = await browser.newPage({ viewport: DESKTOP });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await page.getByRole("link", { name: "growing.csv" }).click();
  await page.locator("form").getByText("may be day first or month first").waitFor();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "question.png") });
  expect(await page.getByRole("alert").allTextContents()).toEqual([expect.not.stringContaining("--")]);
  await page.locator("[name=dateOrder]").selectOption("dmy");
  await page.getByRole("button", { name: "Analyze" }).click();

  const report = page.frameLocator("iframe:not(.loading)");
  await report.getByText("200 scored posts").first().waitFor();
  appendFileSync(file, rows(50));
  await report.getByText("250 scored posts").first().waitFor();
  await report.locator('[data-period="2024-03-02"]:visible').last().click();
  await page.getByText("Posts of 2024-03-02").waitFor();
  await page.getByRole("button", { name: "Show more" }).click();
  await expect.poll(() => page.locator("dialog li").count(), { timeout: 60_000 }).toBe(50);
  await page.keyboard.press("Escape");
  await report.locator('[data-country="KE"]:visible').first().press("Enter");
  await page.getByText("Posts from Kenya").waitFor();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "live.png") });
});
