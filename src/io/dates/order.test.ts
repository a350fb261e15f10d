import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/command.ts";
import { jsonLines, readPosts, readRecords, saver } from "../../../test/support/tables.ts";
import { inspect } from "../../commands/inspect.ts";
import { score } from "../../commands/score.ts";

const folder = scratchFolder();
const save = saver(folder);
const dated = (cells) => save("dates.csv", `date,text\n${cells.map((cell) => `${cell},a fine day\n`).join("")}`);
const many = (...cells) => Array.from({ length: 40_000 }, (_, row) => cells[row % cells.length]);

test("a late change from ISO to day first leaves no row undated", async () => {
  const posts = await readPosts(dated([...many("2024-01-05", "2024-01-06"), "02/03/2024", "25/03/2024"]));
  expect(posts.slice(-2).map(([, time]) => time.slice(0, 10))).toEqual(["2024-03-02", "2024-03-25"]);
});

test("a late change of order is a question", async () => {
  await expect(
    readPosts(dated([...many("25/01/2024", "26/01/2024"), "01/12/2024", "01/13/2024"])),
  ).rejects.toMatchObject({
    code: "ambiguous_input",
    option: "dateOrder",
    message: expect.stringMatching(/two orders: "25\/01\/2024" at line 2 and "01\/13\/2024" at line 40003/),
  });
});

test.each([
  [["24/03/01", "24/03/02", "24/03/19"], undefined, ["dmy", "ymd"]],
  [["24/03/21", "25/03/21", "02/04/21"], "dmy"],
  [["03/24/21", "04/02/21"], "mdy"],
  [["99/03/01", "00/03/02"], "ymd"],
])("two-digit years %j", async (cells, order, choices) => {
  const { dateOrder, undecided } = await inspect(dated(cells));
  expect([dateOrder, undecided[0]?.choices]).toEqual([order, choices]);
});

const SIZED = [
  ["csv", "loaded_at,date,text\n", (record) => `${Object.values(record).join()}\n`],
  ["jsonl", "", (record) => jsonLines([record])],
];

test.each(SIZED)(
  "repeating rows of %s up to 100,000 changes no date, text or label",
  { timeout: 120_000 },
  async (format, header, spell) => {
    const pad = (number) => String(number).padStart(2, "0");
    const spellings = [
      (day, month) => `2023-${pad(month)}-${pad(day)}`,
      (day, month) => `${pad(day)}/${pad(month)}/2023`,
      (day, month) => `${month}/${day}/23 9:05 PM`,
    ];
    const row = fc.record({
      day: fc.integer({ min: 1, max: 28 }),
      month: fc.integer({ min: 1, max: 12 }),
      text: fc.constantFrom("I love it", "It isn’t good", "Awful café", "", "At noon"),
    });
    const part = fc.record({ spelling: fc.constantFrom(0, 1, 2), rows: fc.array(row, { minLength: 2, maxLength: 4 }) });
    const outcome = async (lines) => {
      const path = save(`sized.${format}`, `${header}${lines.join("")}`);
      const posts = await readPosts(path).catch(({ option }) => option);
      const output = join(folder, "sized-out.csv");
      await score(path, { output, threads: 1 });
      const labels = (await readRecords(output)).map((record) => record.tm_label);
      return labels.map((label, at) => `${Array.isArray(posts) ? posts[at] : posts} ${label}`);
    };
    const holds = async (first, second) => {
      const parts = [first, second].map(({ spelling, rows }) =>
        rows.map(({ day, month, text }) =>
          spell({ loaded_at: "2024-01-01 10:00:00", date: spellings[spelling](day, month), text }),
        ),
      );
      // Each part is repeated in its place, so that the second begins far from the first rows.
      const repeated = (lists) =>
        lists.flatMap((list) => Array.from({ length: 50_000 }, (_, at) => list[at % list.length]));
      const small = await outcome(parts.flat());
      const expected = repeated([small.slice(0, parts[0].length), small.slice(parts[0].length)]);
      return String(await outcome(repeated(parts))) === String(expected);
    };
    await fc.assert(fc.asyncProperty(part, part, holds), { seed: 4, numRuns: 4, endOnFailure: true });
  },
);
