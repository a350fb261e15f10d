import { parse } from "csv-parse/sync";
import { parseHTML } from "linkedom/worker";
import { expect, test } from "vitest";
import { repeat, summaryOf, wordFor } from "../../test/support/summaries.ts";
import { renderReport } from "./report.ts";

const day = (offset) => new Date(Date.UTC(2021, 2, 1 + offset, 12)).toISOString();
const pageOf = async (posts, options?) => parseHTML(await renderReport(summaryOf(posts, options))).document;
const findingsIn = (page) => [...page.querySelectorAll(".findings li")].map(({ textContent }) => textContent);
const figureIn = (page, title) =>
  [...page.querySelectorAll("figure")].find((figure) => figure.querySelector("h3").textContent === title);

// Six days of 100 posts. Ten a day are negative at first and sixty at the end, nearly all of them from Kenya.
const rising = repeat(600, (at) => {
  const isNegative = at % 100 < 10 * (1 + Math.floor(at / 100));
  return {
    time: day(Math.floor(at / 100)),
    label: isNegative ? 0 : 2,
    text: `@someone ${isNegative ? "slow and costly" : "lovely"} is the ${wordFor(at)} verdict`,
    place: { country: at % 100 < 50 ? "KE" : "GB" },
    group: at % 2 ? "web" : "phone",
    emotions: isNegative ? ["anger"] : [],
    aspects: [{ term: "Queue", label: isNegative ? "negative" : "neutral" }],
  };
});

test("states the findings in sentences, and claims no difference that chance explains", async () => {
  expect(findingsIn(await pageOf(rising, { by: ["source"] }))).toEqual([
    "Of 600 scored posts, 65.0% were positive, against 35.0% negative and 0.0% neutral.",
    "The share of posts that were negative rose, from 15% in the first 2 days to 55% in the last 2.",
    "By country, the share of posts that were negative was high for Kenya (67%) and low for the United Kingdom (3%).",
    "By source, there was no clear difference in the share of posts that were negative.",
    "Posts that were negative are set apart by “costly” and “slow”.",
    "The most complaints were about “queue” (210). “Queue” was mentioned most (600 mentions).",
    "The commonest emotion was anger, in 35% of posts.",
  ]);
});

test("each mark says what it stands for, and each chart carries its numbers", async () => {
  const page = await pageOf(rising, { by: ["source"] });
  const titleOf = (selector) => page.querySelector(`${selector} title`).textContent;
  expect(titleOf('circle[data-period="2021-03-02"][data-label="negative"]')).toMatch(
    /^2 March 2021: 100 posts\n20.0% negative/,
  );
  expect(titleOf('path[data-country="KE"][data-label="negative"]')).toBe("Kenya: 66.7% negative of 300 posts");
  expect(titleOf('[data-column="source"][data-group="web"][data-label="positive"]')).toBe(
    "web: 65.0% positive (195 of 300)",
  );
  for (const tag of ['term="slow"', 'emotion="anger"', 'aspect="queue"'])
    expect(page.querySelector(`[data-${tag}]`)).not.toBeNull();
  const [first] = parse(figureIn(page, "Share of posts by day").dataset.csv, { columns: true });
  expect(first).toMatchObject({ day: "2021-03-01", n: "100", negative: "10", negative_share: "0.1" });
});

test("shows no handle or post unless examples are asked for", async () => {
  const verbatim = /someone|is the zq/;
  expect(await renderReport(summaryOf(rising))).not.toMatch(verbatim);
  expect(await renderReport(summaryOf(rising, { examples: true }))).toMatch(verbatim);
});

test("a line breaks at a gap", async () => {
  const page = await pageOf(
    rising.filter(({ time }) => time !== day(2)),
    { period: "day" },
  );
  const line = figureIn(page, "Share of posts by day").querySelector('[aria-label="line"] path');
  expect(line.getAttribute("d").replace(/[^ML]/g, "")).toBe("MLMLL");
});

test("says so when nothing was scored", async () => {
  const page = await pageOf([{ status: "empty" }]);
  expect(page.querySelector("#findings").textContent).toMatch(/No row could be scored/);
  expect(page.querySelector("main").textContent).not.toMatch(/NaN|undefined/);
});

test.each([
  ["one post", [{ time: day(0), place: { country: "SG" } }], {}],
  [
    "two classes",
    rising.map((post) => ({ ...post, label: post.label / 2 })),
    { classes: ["__proto__", "constructor"] },
  ],
  [
    "five steps",
    rising.map((post, at) => ({ ...post, label: at % 5 })),
    { classes: ["Extremely Negative", "Extremely Positive", "Negative", "Neutral", "Positive"] },
  ],
  [
    "several labels to a post",
    rising.map((post, at) => ({ ...post, labels: at % 3 ? [0, 1 + (at % 11)] : [] })),
    { classes: repeat(12, wordFor) },
  ],
])("draws a model with %s", async (_, posts, options) => {
  const page = await pageOf(posts, options);
  expect(page.querySelector("main").innerHTML).not.toMatch(/NaN|undefined|Infinity|\[object/);
  expect(page.querySelectorAll("figure svg").length).toBeGreaterThan(1);
});

test("stays under 5 MB when every list is as long as it can be", async () => {
  const long = (at) => `${at}${'"<'.repeat(60)}`;
  const posts = repeat(3200, (at) => ({
    label: at % 9,
    time: day(at % 1000),
    group: long(at % 400),
    aspects: [{ term: long(at % 400), label: "negative" }],
    place: { country: "US", region: "Texas", lat: at % 37, lon: -3 * (at % 41) },
  }));
  const summary = summaryOf(posts, {
    classes: repeat(9, (at) => `a class with a rather long name, number ${at}`),
    by: ["product"],
    period: "day",
    minGroup: 1,
    examples: true,
  });
  summary.comparisons = repeat(30, () => summary.comparisons[0]);
  const report = await renderReport(summary);
  expect(Buffer.byteLength(report)).toBeLessThan(5_000_000);
  expect(report).toMatch(/too large to show here/);
});
