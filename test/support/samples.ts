// Scored files with a known truth, and labels files as people edit them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { sample } from "../../src/commands/sample.ts";
import { writeTable } from "../../src/io/output/write.ts";
import { argmax, softmax } from "../../src/math/probability.ts";
import { Random } from "../../src/math/random.ts";
import { scratchFolder } from "./command.ts";

export const CLASSES = ["negative", "neutral", "positive"];
export const readRows = (path) => parse(readFileSync(path), { columns: true, bom: true });

/** Posts in order of time, which grow more negative. One store of three is far worse than the rest. */
export function makePosts(count, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, at) => {
    const store = random.pick(["north", "north", "north", "south", "south", "harbour"]);
    const negative = 0.15 + (0.3 * at) / count + (store === "harbour" ? 0.3 : 0);
    const truth = random.uniform() < negative ? "negative" : random.pick(["neutral", "positive", "positive"]);
    const opening = random.pick(["About", "Just", "Regarding", "Today", "Well"]);
    const date = `2024-03-${String(4 + Math.floor((28 * at) / count)).padStart(2, "0")}`;
    return { text: `${opening} this is the post with number ${at} in it`, date, store, truth };
  });
}

/** As a model of some skill scores them. Each seed is another model. */
export function scoreWith(posts, seed, skill = 1.5) {
  const random = new Random(seed);
  return posts.map((post) => {
    const values = Float64Array.from(CLASSES, (label) => (label === post.truth ? skill : 0) + random.normal());
    softmax(values);
    const probabilities = CLASSES.map((label, at) => [`tm_p_${label}`, values[at].toFixed(4)]);
    return { ...post, tm_label: CLASSES[argmax(values)], ...Object.fromEntries(probabilities), tm_status: "ok" };
  });
}

export const unscored = (row, status = "filtered") => ({
  ...row,
  ...Object.fromEntries(
    Object.keys(row)
      .filter((key) => /^tm_(label|p_)/.test(key))
      .map((key) => [key, ""]),
  ),
  tm_status: status,
});

export const shareOf = (rows, label) => rows.filter(({ truth }) => truth === label).length / rows.length;
export const labelAll = (rows, posts) => rows.map((row) => ({ ...row, label: posts[row.tm_row - 1].truth }));

export function sampleFiles() {
  const folder = scratchFolder();
  let files = 0;
  const fresh = (extension = "csv") => join(folder, `${files++}.${extension}`);
  async function save(records, path = fresh()) {
    await writeTable(path, Object.keys(records[0]), records.map(Object.values));
    return path;
  }
  async function draw(from, options = {}) {
    const output = fresh();
    await sample(from, { size: 300, output, ...options });
    return readRows(output);
  }
  return { folder, fresh, save, draw };
}
