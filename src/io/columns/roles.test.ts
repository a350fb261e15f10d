// A guess from a column's name has to survive its values.
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/command.ts";
import { jsonLines, readPosts, saver } from "../../../test/support/tables.ts";
import { inspect } from "../../commands/inspect.ts";
import { score } from "../../commands/score.ts";

const save = saver(scratchFolder());
const TEXTS = ["The soup was cold and salty", "A warm welcome from the staff", "We waited an hour for a table"];
const OTHERS = [
  "Thank you for telling us about this",
  "We hope to see you again very soon",
  "Please call our manager today",
];
const DAYS = ["2022-05-09", "2023-02-14", "2024-07-30"];

/** Each column is a list of three cells, or one cell for every row. */
function csv(columns) {
  const rows = [0, 1, 2].map((row) =>
    Object.values(columns).map((cells) => (Array.isArray(cells) ? cells[row] : cells)),
  );
  return save("table.csv", [Object.keys(columns), ...rows].map((cells) => `${cells.join(",")}\n`).join(""));
}

describe("the text", () => {
  test.each([
    ["counts", { reviews: ["2.4k", "17", "1 review"], remarks: TEXTS }, "remarks"],
    ["links", { post: "https://example.org/p/1", body_en: TEXTS }, "body_en"],
    ["lists", { comments: "['a']", caption: TEXTS }, "caption"],
    ["a kind of post", { content: ["photo", "video", "photo"], caption: TEXTS }, "caption"],
    ["an empty column", { text: "", message: TEXTS }, "message"],
    ["markup", { body: TEXTS.map((text) => `<p>${text}</p>`), content: TEXTS }, "content"],
    ["the developer's reply", { details: TEXTS, developer_response: OTHERS }, "details"],
    ["the owner's answer", { review_details: TEXTS, response: OTHERS, ownerReplyText: OTHERS }, "review_details"],
    ["the author's profile", { about: TEXTS, user_bio: OTHERS }, "about"],
  ])("is not %s", async (_, columns, text) => expect((await inspect(csv(columns))).roles.text).toEqual([text]));

  test("is a question when two columns remain", async () => {
    const question = { code: "ambiguous_input", option: "text", choices: ["pros", "cons"] };
    await expect(score(csv({ pros: TEXTS, cons: OTHERS }))).rejects.toMatchObject(question);
    expect((await inspect(csv({ pros: TEXTS, cons: OTHERS }))).undecided).toMatchObject([question]);
  });

  test("is named, with what was left out, unless there was no choice to make", async () => {
    expect((await inspect(csv({ text: TEXTS, advice: OTHERS }))).notes).toEqual([
      'The text of table.csv is "text". Left out: "advice".',
    ]);
    expect((await inspect(csv({ id: [1, 2, 3], date: DAYS, text: TEXTS }))).notes).toEqual([]);
  });
});

describe("a title", () => {
  const titles = ["Never again", "Lovely", "Slow"];
  const textsOf = async (columns, options) => (await readPosts(csv(columns), options)).map(([text]) => text);

  test.each([
    ["title", "selftext"],
    ["Review Title", "Review"],
    ["headline", "description"],
    ["Summary", "Text"],
  ])("in %s belongs with %s", async (title, text) => {
    expect(await textsOf({ [title]: titles, [text]: ["", ...TEXTS.slice(1)], n: [1, 2, 3] })).toEqual([
      titles[0],
      `${TEXTS[1]}\n${titles[1]}`,
      `${TEXTS[2]}\n${titles[2]}`,
    ]);
  });

  test.each([
    ["is a product's", { title: "Deluxe Soup Maker" }],
    ["is a film's", { title: ["Evil Harvest", "The Best Day", "Dead End"], director: "Someone" }],
    ["only repeats the text", { title: TEXTS.map((text) => `${text.slice(0, 12)}…`) }],
  ])("is left out when it %s", async (_, columns) => expect(await textsOf({ ...columns, text: TEXTS })).toEqual(TEXTS));

  test("is left out when the text is named", async () =>
    expect(await textsOf({ title: titles, text: TEXTS }, { text: "text" })).toEqual(TEXTS));
});

describe("the time", () => {
  test.each([
    ["is constant", { created_at: "2025-03-01 08:00:00" }],
    ["is later throughout", { timestamp: ["2022-06-01 08:00:00", "2023-03-01 08:00:00", "2024-08-09 08:00:00"] }],
    ["is named for the scraping", { scraped_at: DAYS }],
    ["is the reply's", { replyDate: DAYS }],
    ["is the visit's", { date_of_stay: ["2022-04-01", "2023-01-01", "2024-06-01"] }],
  ])("is not the column that %s", async (_, columns) => {
    expect((await inspect(csv({ ...columns, review_date: DAYS, text: TEXTS }))).roles.time).toEqual(["review_date"]);
  });

  test("is the publication's among nested dates, and an all-null column is no place", async () => {
    const rows = TEXTS.map((text, at) => ({
      text,
      location: null,
      consumer: { countryCode: "NZ" },
      dates: { experiencedDate: "2022-01-0".concat(at + 1), publishedDate: DAYS[at] },
      reply: { publishedDate: "2024-08-0".concat(at + 1) },
    }));
    expect((await inspect(rows)).roles).toEqual({
      text: ["text"],
      time: ["dates.publishedDate"],
      country: ["consumer.countryCode"],
    });
  });

  test("is a question when two columns remain", async () => {
    const { undecided } = await inspect(csv({ opened: DAYS, closed: DAYS.toReversed(), text: TEXTS }));
    expect(undecided).toMatchObject([{ option: "time", choices: ["opened", "closed"] }]);
  });

  test.each([
    [
      { published_at: ["5 days ago", "a week ago", "last year"] },
      /No date could be read in "published_at".*"5 days ago"/,
    ],
    [{ date: "2025-03-01 08:00:00" }, /Every row .* may be when the file was made/],
    [{ crawled_at: DAYS }, /No column .* Left out: "crawled_at"/],
  ])("is said to be missing or doubtful in %j", async (columns, note) => {
    expect((await inspect(csv({ ...columns, text: TEXTS }))).notes).toEqual([expect.stringMatching(note)]);
  });
});

test("a field that is first seen late can be chosen", async () => {
  const path = save("late.jsonl", jsonLines([...Array(300).fill({ text: "early" }), { more: { note: "late" } }]));
  expect((await inspect(path)).fields).toEqual(["text", "more.note"]);
  expect((await readPosts(path, { text: "more.note" })).at(-1)[0]).toBe("late");
  await expect(readPosts(path, { text: "absent" })).rejects.toMatchObject({
    option: "text",
    choices: ["text", "more.note"],
  });
});

test("rows in memory are read as a file of them would be", async () => {
  expect(await readPosts([{ id: 2n ** 63n, review: "Fine", date: new Date(0) }])).toEqual([
    ["Fine", new Date(0).toJSON()],
  ]);
  await expect(readPosts([{ text: "Fine" }, "loose"])).rejects.toThrow(/the rows given: Row 2 cannot be read/);
});
