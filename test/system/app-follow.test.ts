import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, useApp } from "../support/app.ts";
import { studyAt, until } from "../support/serving.ts";

const post = (id) =>
  `${JSON.stringify({ id: `${id}`, date: `0${1 + (id % 5)}/03/2024`, location: "Kenya", text: `I love clinic ${id}` })}\n`;
const posts = (from, to) => Array.from({ length: to - from }, (_, at) => post(from + at)).join("");
const fileIn = (folder) => join(folder, "growing.jsonl");

const app = useApp((folder) => {
  writeFileSync(fileIn(folder), posts(0, 100));
  return ["--follow", fileIn(folder)];
});

test("a followed file keeps its form, its counts, and its study through a restart", async () => {
  const file = fileIn(app.folder);
  const [{ id }] = (await app.server.ask("GET", "/v1/studies")).body.studies;
  const study = studyAt(() => app.server, id);
  await until(async () => (await study.get()).problem);
  const { page, see, check, press, field, report } = await app.open();
  await page.getByRole("link", { name: "growing.jsonl" }).click();
  await check("question", /day first or month first/);
  await field("dateOrder").selectOption("dmy");
  const seen = (stage) =>
    page.waitForResponse(async (reply) => reply.url().endsWith(id) && (await reply.json()).stage === stage);
  const growing = setInterval(() => appendFileSync(file, "\n"), 200);
  await seen("analyzing").finally(() => clearInterval(growing));
  await seen("failed");
  expect(await field("dateOrder").inputValue()).toBe("dmy");
  await press("Analyze");

  const closePosts = async () => {
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  };
  await report.getByText("100 scored posts").first().waitFor();
  appendFileSync(file, posts(100, 150));
  await report.getByText("150 scored posts").first().waitFor();
  await check("live", "Live · 150 posts");
  await report.locator('[data-period="2024-03-02"]:not([data-emotion]):visible').last().click();
  await see("Posts of 2024-03-02");
  await press("Show more");
  await eventually(() => page.locator("dialog li").count()).toBe(30);
  await closePosts();
  await report.locator('[data-country="KE"]:not([data-emotion]):visible').first().press("Enter");
  await see("Posts from Kenya");
  await closePosts();

  // A collector first notes a deletion in a row of its own, and later rewrites the file.
  writeFileSync(`${file}.new`, `${posts(0, 140)}{"id":"141","deleted":true}\n`);
  renameSync(`${file}.new`, file);
  await see("Live · 140 posts");

  await app.server.stop();
  await see("Tonemill is not answering");
  appendFileSync(file, posts(150, 155));
  await app.startAgain();
  await see("Live · 145 posts");
  expect((await app.server.ask("GET", "/v1/studies")).body.studies).toMatchObject([
    { id, settings: { dateOrder: "dmy" } },
  ]);

  await press("Label", "link");
  await check("copy", "A copy holds the 145 posts so far");
  await press("Make a copy");
  await see("Posts to label");
  await press("Tonemill", "link");
  await see("growing (copy 1).jsonl");
  await see(/145 posts scored · no labels · The posts that growing.jsonl held on/);
});
