// What the form shows is what is analyzed, and what the report shows is so.
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { eventually, useApp } from "../support/app.ts";
import { postsCsv } from "../support/serving.ts";

const app = useApp();
const times = (count, make) => Array.from({ length: count }, (_, row) => make(row));

test("a sheet is chosen from a list and named, and the other choices stay", async () => {
  const sheet = (words) => [
    ["review", "note", "shop"],
    ...times(12, (row) => [`${words} ${row} times`, `We hate the rude staff ${row}`, `shop ${row % 2}`]),
  ];
  const study = await app.add(
    "months.xlsx",
    await writeWorkbook([
      { sheet: "March", data: sheet("I loved it") },
      { sheet: "April", data: sheet("It was great") },
    ]).toBuffer(),
  );
  const { see, check, press, field } = await app.open(study, "columns");
  await field("sheet").selectOption("March");
  await field("text").selectOption("note");
  await field("by").selectOption("shop");
  await field("sheet").selectOption("April");
  await check("columns-workbook", "We hate the rude staff 0");
  await press("Analyze");
  await see("months.xlsx · April");
  expect((await study.get()).results.settings).toMatchObject({ sheet: "April", text: "note", by: ["shop"] });
});

test("nested and late fields can be chosen, and a date or place that reads nothing is warned of", async () => {
  const post = (row) => ({
    text: `I love clinic ${row}`,
    meta: { team: "qzx" },
    ...(row > 300 && { late: { wave: "second" } }),
  });
  const study = await app.add("nested.jsonl", times(330, (row) => JSON.stringify(post(row))).join("\n"));
  const { see, check, press, field, report } = await app.open(study, "columns");
  await field("time").selectOption("meta.team");
  await field("place").selectOption("meta.team");
  await see("No date can be read from “meta.team”");
  await check("columns-warnings", "No place can be read from “meta.team”");
  for (const name of ["time", "place"]) await field(name).selectOption("none");
  await field("by").selectOption("late.wave");
  await press("Analyze");
  await report.locator('[data-group="second"]:visible').first().waitFor();
});

test("Place set to None and back gives the same map, filters hold, and Stop keeps the earlier report", async () => {
  const rows = times(
    40,
    (row) => `-1.29,36.82,${row % 2 ? "app" : "web"},I love the ${row < 36 ? "clinic" : "shop"} ${row}`,
  );
  const study = await app.add("points.csv", `latitude,longitude,channel,text\n${rows.join("\n")}\n`);
  const { page, see, check, press, field, report } = await app.open(study, "columns");
  await field("place").selectOption("none");
  await field("place").selectOption("latitude");
  await page.getByText("Keep only some posts").click();
  await page.getByText("More settings").click();
  await field("exclude").fill("shop");
  await field("where").selectOption("channel");
  await page.getByLabel("Has the value").fill("app");
  await check("columns-filters", "Good for a first look");
  await press("Analyze");
  await report.getByText("18 scored posts").first().waitFor();
  const { madeAt } = (await study.get()).results;
  expect(JSON.parse(await study.get("/files/summary")).places.countries.shown).toMatchObject([{ name: "KE", n: 18 }]);

  // Another study's analysis goes first, so that this one is still waiting when it is stopped.
  const other = await app.add("other.csv", postsCsv(150_000));
  await press("Columns", "link");
  await field("exclude").fill("");
  await other.ask("PUT", "/analysis", { aspects: true });
  await press("Analyze");
  await check("progress", "If you stop it, the earlier report stays");
  await press("Stop");
  await other.ask("DELETE", "");
  await report.getByText("18 scored posts").first().waitFor();
  expect(await study.get()).toMatchObject({ stage: "ready", settings: { exclude: ["shop"] }, results: { madeAt } });
  await see("Click a chart");
});

test("an aspect's bar leads to its mentions, and Escape leads back to the bar", async () => {
  const review = (row) =>
    row % 2
      ? `I love this place &amp; come often, visit ${row}. The food was wonderful and the staff were lovely.<br />The coffee was terrible.`
      : `The coffee was excellent on visit ${row}.`;
  const study = await app.add("reviews.csv", `text\n${times(60, (row) => `"${review(row)}"`).join("\n")}\n`);
  await study.analyze({ aspects: true });
  const { page, see, check, press, report } = await app.open(study, "report");
  const bar = report.locator('[data-aspect="coffee"][data-label="negative"]:visible').first();
  await bar.click();
  await check("posts-aspect", "30 posts");
  const shown = async (selector) => [...new Set(await page.locator(`dialog li ${selector}`).allTextContents())];
  expect(await shown("p")).toEqual(["… The coffee was terrible."]);
  expect(await shown("mark")).toEqual(["coffee"]);
  expect((await shown("small")).filter((line) => !line.startsWith("Negative about “coffee”"))).toEqual([]);
  await page.keyboard.press("Escape");
  await eventually(() => bar.evaluate((mark) => document.hasFocus() && mark === document.activeElement)).toBe(true);

  await press("Browse posts");
  await see("60 posts");
  await see("I love this place & come often");
  expect((await shown("p")).join()).not.toMatch(/<br|&amp;/);
});

test("every chart is one tab stop, and the arrows move among its marks", async () => {
  const study = await app.add("keys.csv", postsCsv(300));
  await study.analyze({ emotions: true, by: ["channel"] });
  const { page, see, report } = await app.open(study, "report");
  await report.getByText("300 scored posts").first().waitFor();
  const stops = await report
    .locator("svg:has([data-label], [data-term], [data-period], [data-country])")
    .evaluateAll((charts) => charts.map((chart) => chart.querySelectorAll('[tabindex="0"]').length));
  expect(new Set(stops)).toEqual(new Set([1]));
  const words = report.locator("text[data-term]:visible");
  await words.first().press("ArrowRight");
  await page.keyboard.press("Enter");
  await see(`Posts with “${await words.nth(1).getAttribute("data-term")}”`);
});

// It downloads the encoder for themes, unless that is in the cache.
test("themes are renamed, merged, removed and added with their posts in view, and the report follows", async () => {
  const subjects = ["The queue at the desk", "Parking near the door", "The bill for my visit", "Booking on the phone"];
  const remarks = ["was awful", "was wonderful", "took hours", "has changed", "could be better", "was quick"];
  const days = ["on Monday", "last week", "this winter", "again", "for my mother"];
  const rows = subjects.flatMap((subject) =>
    remarks.flatMap((remark) => days.map((day) => `${subject} ${remark} ${day}`)),
  );
  const study = await app.add("themes.csv", `text\n${rows.join("\n")}\n`);
  const { page, see, check, press, field, report, download } = await app.open(study, "columns");
  await field("themes").check();
  await page.getByText("More settings").click();
  await field("themeCount").fill("4");
  await press("Analyze");
  await press("Themes", "link");
  const [first, second, third, fourth] = (await study.get("/themes")).themes.map(({ name }) => name);
  const postsOn = async (theme) => (await study.get(`/posts?${new URLSearchParams({ theme })}`)).total;
  const sizes = [await postsOn(first), await postsOn(second)];
  await check("themes", `${sizes[0]} posts`);

  await field("name").fill("Visits");
  await press("Save");
  await see("not in the report yet");
  await press(second);
  await field("merge").selectOption("Visits");
  await press("Merge");
  await see(`Posts on “${first}”`);
  await see(`Posts on “${second}”`);
  await press(third);
  await press("Remove");
  await eventually(() => page.getByRole("button", { name: third, exact: true }).count()).toBe(0);
  await press("New theme");
  await field("name").fill("Queues");
  await field("keywords").fill("queue");
  await press("Add the theme");
  await see("Its posts are found when you update the report");
  await press("Update the report");

  await report.locator('[data-theme="Queues"]:visible').first().click();
  await see("Posts on “Queues”");
  await see("The queue at the desk was awful");
  await page.keyboard.press("Escape");
  expect((await study.get("/themes")).themes.map(({ name }) => name)).toEqual(["Visits", fourth, "Queues"]);
  expect(await postsOn("Visits")).toBeGreaterThanOrEqual(Math.max(...sizes));
  expect(await postsOn(third)).toBe(0);
  await press("Download", "link");
  expect(await download("themes.csv")).toMatch(/^Queues,,queue,/m);
});
