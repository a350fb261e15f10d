// The main path, and the app around it: its list of studies, signing in, and a server that goes away.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, KEYS, useApp } from "../support/app.ts";
import { launchFirefox } from "../support/browser.ts";
import { HOSTILE, postsCsv, startServer, truthOf } from "../support/serving.ts";

const app = useApp();

test("the app goes from an upload to a corrected estimate, through a killed server", async () => {
  const { page, report, see, check, press, field, download } = await app.open();
  expect(page.url()).not.toContain("token");
  await check("home", "Drop a file");
  const buffer = Buffer.from(postsCsv(300));
  await page.locator("[type=file]").setInputFiles({ name: "clinic posts.csv", mimeType: "text/csv", buffer });
  await see(HOSTILE);
  await check("columns", "Good for a first look");
  await field("by").selectOption("channel");
  await press("Analyze");
  await see("Reading your posts");

  const mark = report.locator('svg [data-label="negative"][data-group="<b>web</b>"]:visible').first();
  await mark.waitFor();
  await check("report", "Click a chart", { withReport: true });
  await mark.click();
  await check("posts", HOSTILE);
  expect(await page.locator("dialog h2").textContent()).toContain("<b>web</b>");
  expect(new Set((await page.locator("dialog li p").allTextContents()).map(truthOf))).toContain("negative");
  expect((await page.locator("dialog li mark").allTextContents()).join()).toMatch(/awful|hate|horrible/);
  await page.keyboard.press("Escape");

  await press("Correct the shares", "link");
  await check("sample", "Posts to label");
  await page.getByRole("spinbutton").fill("24");
  await press("Start labelling");
  const given = [];
  const answer = async () => {
    await see(`Post ${given.length + 1} of 24`);
    const label = truthOf(await page.locator("blockquote").textContent());
    await page.keyboard.press(KEYS[label]);
    return label;
  };
  while (given.length < 10) given.push(await answer());
  await check("label", "Post 11 of");

  await app.server.stop("SIGKILL");
  await answer();
  await check("label-offline", "That label was not saved");
  await app.startAgain();
  given.push(await answer());
  await see("Post 12 of");
  await page.reload();
  while (given.length < 24) given.push(await answer());
  await check("label-done", "That was the last post");

  await press("See the estimate", "link");
  await check("estimate", "going by your 24 labels");
  const [, low, high] = /([\d.]+)% to ([\d.]+)%/.exec(await page.locator(".shares li").first().textContent());
  // A third of the posts are negative. One interval in twenty misses, so it is only asked to be near.
  expect(Math.abs((Number(low) + Number(high)) / 2 - 100 / 3)).toBeLessThan(15);
  await press("See them in the report", "link");
  await report
    .getByText(new RegExp(`${low}%? to ${high}`))
    .first()
    .waitFor();

  await press("Download", "link");
  await check("download", "Your labels");
  const saved = (await download("labels.csv")).trim().split("\n").slice(1);
  expect(saved.map((line) => line.split(",").at(-1))).toEqual(given);
  await press("Tonemill", "link");
  await check("home-with-files", "300 posts scored · 24 labels");
  const asked = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
  );
  await press("Delete clinic posts.csv");
  expect(await asked).toContain("It has 24 labels");
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
});

test("the main path works in Firefox, by keyboard alone", async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const see = (words) => eventually(() => page.evaluate(() => document.body.textContent)).toContain(words);
  /** The element with the keyboard's place, also inside the report. */
  const isAt = (selector, words = "") =>
    page.evaluate(
      (selector, words) => {
        const element = document.activeElement.contentDocument?.activeElement ?? document.activeElement;
        return element.matches(selector) && element.textContent.includes(words);
      },
      selector,
      words,
    );
  const tabTo = async (selector, words, { back = false } = {}) => {
    if (back) await page.keyboard.down("Shift");
    for (let presses = 0; !(await isAt(selector, words)); presses++) {
      expect(presses, `${selector} ${words}`).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    if (back) await page.keyboard.up("Shift");
  };
  const enter = (...target) => tabTo(...target).then(() => page.keyboard.press("Enter"));
  const appears = (selector) =>
    eventually(() => page.evaluate((wanted) => Boolean(document.querySelector(wanted)), selector)).toBe(true);

  await page.goto(app.server.appUrl);
  await see("Drop a file");
  await tabTo("[type=file]");
  // The system's file dialog is outside the page.
  writeFileSync(join(app.folder, "keys.csv"), postsCsv(60));
  await (await page.$("[type=file]")).uploadFile(join(app.folder, "keys.csv"));
  await see("Good for a first look");
  await enter("button", "Analyze");
  await appears("iframe:not(.loading)");
  await tabTo("svg [role=button]");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await appears("dialog li");
  await page.keyboard.press("Escape");
  await eventually(() => isAt("svg [role=button]")).toBe(true);

  await enter("a", "Correct the shares", { back: true });
  await see("Posts to label");
  await tabTo("[type=number]");
  await page.keyboard.type("20");
  await page.keyboard.press("Enter");
  for (let post = 1; post <= 20; post++) {
    await see(`Post ${post} of 20`);
    await page.keyboard.press(
      KEYS[truthOf(await page.evaluate(() => document.querySelector("blockquote").textContent))],
    );
  }
  await see("That was the last post");
  await enter("a", "See the estimate");
  await see("going by your 20 labels");
  await enter("a", "Download the results");
  await see("Your labels");
  await tabTo("a[download]", "estimate.csv");
});

test("pages come back with the server, and a damaged study leaves the others listed", async () => {
  const [damaged, ruined, sound] = await Promise.all(
    ["damaged", "ruined", "sound"].map((name) => app.add(`${name}.csv`, postsCsv(40))),
  );
  await damaged.analyze();
  await damaged.label(20, 3);
  const { page, see, check, press, report } = await app.open(damaged, "download");
  const home = await app.open(undefined, "", { context: page.context() });
  const form = await app.open(sound, "columns", { context: page.context() });
  await form.field("by").waitFor();
  await see("Download the results");

  await app.server.stop();
  await press("Report", "link");
  await form.field("time").selectOption("none");
  for (const tab of [{ see }, home, form]) await tab.see("Tonemill is not answering");
  await app.startAgain();
  await report.getByText("40 scored posts").first().waitFor();
  await form.page.getByRole("button", { name: "Analyze", disabled: false }).waitFor();
  for (const tab of [{ page }, home, form]) await eventually(() => tab.page.getByRole("alert").count()).toBe(0);

  await app.server.stop();
  writeFileSync(join(app.data, `${damaged.id}.study`, "study.json"), "");
  writeFileSync(join(app.data, `${ruined.id}.study`, "labels.json"), "{");
  await app.startAgain();
  await home.check("home-damaged", `The folder ${ruined.id}.study cannot be opened`);
  await home.see("sound.csv");
  await home.see("Needs attention · 3 labels");
  await check("columns-damaged", "settings were damaged");
  expect((await damaged.analyze()).samples).toMatchObject([{ labelled: 3, current: true }]);
});

test("signing out, an expired session, and a second server on the same host", async () => {
  const study = await app.add("session.csv", postsCsv(10));
  const { page, see, check, press } = await app.open();
  const other = await startServer(["--data", join(app.folder, "other")]);
  onTestFinished(() => other.stop());
  await page.goto(other.appUrl);
  await see("It stays on the computer");
  await page.goto(app.server.url);
  await see("session.csv");

  await press("Sign out");
  await check("sign-in", "Open the address");
  await page.goto(`${app.server.url}/v1/studies/${study.id}/files/report`);
  await page.getByLabel("Token").fill(other.token);
  await press("Sign in");
  await see("That is not this server's token");
  await page.getByLabel("Token").fill(app.server.appUrl);
  await press("Sign in");
  await see("session.csv");
  await page.goto(other.url);
  await see("It stays on the computer");
  await page.context().clearCookies();
  await see("Open the address");
});
