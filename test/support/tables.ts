import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openTable, withTables } from "../../src/io/table.ts";

/** Returns a function that saves a file in `folder` and gives its path. */
export function saver(folder) {
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Every row of a file, as Tonemill's own reader sees it. */
export async function readRecords(path, options = {}) {
  const records = [];
  for await (const rows of (await openTable(path, options)).batches()) {
    for (let row = 0; row < rows.length; row++) records.push(rows.record(row));
  }
  return records;
}

/** A CSV of made-up posts, some of them repeated, quoted, or on two lines. */
export function manyPosts(count) {
  const things = ["bus", "clinic", "café", "app", "queue", "coffee", "update"];
  const views = ["is wonderful", "was awful, again", 'is "fine"', "opens at noon", "made me so happy\ntoday"];
  const row = (at) => {
    const text = `The ${things[at % 7]} on street ${at % 9973} ${views[at % 5]}`.replaceAll('"', '""');
    return `${at},${new Date(Date.UTC(2021, 2, 1) + at * 60_000).toJSON()},${["Nairobi", "NYC", ""][at % 3]},"${text}"\n`;
  };
  return `id,time,place,text\n${Array.from({ length: count }, (_, at) => row(at)).join("")}`;
}

/** The text and the time of every row, as `analyze` would see them. */
export function readPosts(input, options = {}) {
  return withTables(input, options, async ([table]) => {
    table.require("text");
    await table.settleDates({ restartable: true });
    const posts = [];
    for await (const rows of table.batches()) {
      const times = rows.times();
      for (const [row, text] of rows.texts().entries()) posts.push([text, new Date(times[row]).toJSON()]);
    }
    return posts;
  });
}
