// What people do to a labels file, and what happens to a scored file, between drawing and estimating.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import {
  labelAll,
  makePosts,
  readRows,
  sampleFiles,
  scoreWith,
  shareOf,
  unscored,
} from "../../test/support/samples.ts";
import { encodeModelFile } from "../base/model-file.ts";
import { estimate } from "../commands/estimate.ts";
import { sample } from "../commands/sample.ts";
import { describeCoverage } from "../report/estimate-words.ts";
import { postKey } from "../scored/post-key.ts";
import { shareWeights } from "./grow.ts";

const { folder, fresh, save, draw } = sampleFiles();
const posts = makePosts(3000);
const [first, second] = [scoreWith(posts, 1), scoreWith(posts, 2)];
const [scored, rescored] = [await save(first), await save(second)];
const plain = labelAll(await draw(scored), posts);
const byLabel = labelAll(await draw(scored, { stratify: ["tm_label"], equal: true }), posts);

const from = async (rows, file = scored, options = {}) => estimate(file, { labels: await save(rows), ...options });
const blank = (row) => ({ ...row, label: "" });
const inOrder = (rows) => rows.toSorted((a, b) => a.tm_row - b.tm_row);
const width = ({ overall }) => overall.shares[0].corrected.high - overall.shares[0].corrected.low;

function expectTruth({ shares }, rows) {
  for (const { label, corrected } of shares) {
    expect(Math.abs(corrected.estimate - shareOf(rows, label))).toBeLessThan(0.75 * (corrected.high - corrected.low));
  }
}

describe("edits to the labels file", () => {
  const isCut = (row, at) => row.tm_stratum === byLabel[0].tm_stratum && at > 90;

  test("a deleted row counts as a blank one", async () => {
    const cut = await from(byLabel.filter((row, at) => !isCut(row, at)));
    const blanked = await from(byLabel.map((row, at) => (isCut(row, at) ? blank(row) : row)));
    expect(cut.sample).toEqual({ ...blanked.sample, deleted: blanked.sample.blank });
    expect(cut.overall.shares[0].corrected.low).toBeCloseTo(blanked.overall.shares[0].corrected.low, 10);
    expectTruth(cut.overall, posts);
  });

  test("a deleted stratum leaves no estimate, in any group", async () => {
    const { overall, groupings } = await from(
      byLabel.filter((row) => row.tm_stratum !== byLabel[0].tm_stratum),
      scored,
      { by: ["store"] },
    );
    for (const { note } of [overall, ...groupings[0].groups]) expect(note).toMatch(/strata have no labels/);
  });

  const byText = plain.toSorted((a, b) => a.text.localeCompare(b.text));
  const stopAt = (count, rows) => rows.map((row, at) => (at < count ? row : blank(row)));
  test.each([
    ["sorted by tm_row, and left blank", stopAt(270, inOrder(plain)), /one part of the scored file/],
    ["sorted by tm_row, and cut", inOrder(plain).slice(0, 280), /one part of the scored file/],
    ["sorted by tm_row within strata", stopAt(150, inOrder(byLabel)), /one part of the scored file/],
    ["sorted by text", stopAt(150, byText), /alphabet/],
    ["sorted by text, and cut", byText.slice(0, 150), /alphabet/],
    ["rid of one class", plain.filter(({ label }) => label !== "positive"), /that the model calls/],
    [
      "sorted in two columns",
      plain.map((row, at) => ({ ...row, text: byText[at].text, label: byText[at].label })),
      /sorted without the others/,
    ],
  ])("one that was %s is refused", async (_, rows, message) => {
    await expect(from(rows)).rejects.toThrow(message);
    await expect(from(rows, rescored)).rejects.toThrow(message);
  });

  test("stopping early, sorting whole rows and correcting a text are harmless", async () => {
    expectTruth((await from(stopAt(100, plain))).overall, posts);
    expectTruth((await from(plain.slice(0, 100))).overall, posts);
    const edited = inOrder(plain).map((row, at) => (at % 50 ? row : { ...row, text: "[name removed]" }));
    expect(width(await from(edited))).toBeCloseTo(width(await from(plain)), 10);
    expect((await from(edited, rescored)).sample).toMatchObject({ labelled: 294, unfound: 6 });
  });

  test("coders' columns count however they are named, and other classes are not passed over in silence", async () => {
    const rows = plain.map((row) => ({
      ...row,
      label2: row.label,
      "Label Anna": "neutral",
      "label notes": "hard one",
      Ben: "positive",
    }));
    const result = await from(rows);
    expect(result.agreement.coders).toEqual(["label", "label2", "Label Anna"]);
    expect(describeCoverage(result)).toMatch(/"Ben" were not counted/);
  });

  test("shares add up to 100%", async () => {
    const { overall, groupings } = await from(byLabel, scored, { by: ["week"] });
    for (const { shares } of [overall, ...groupings[0].groups]) {
      expect(shares.reduce((total, { corrected }) => total + corrected.estimate, 0)).toBeCloseTo(1, 12);
    }
  });
});

describe("labels outlive", () => {
  test("a new model and new columns", async () => {
    const result = await from(byLabel, await save(second.map((row) => ({ region: "x", ...row, tm_emotions: [] }))));
    expect(result.rows).toEqual({ scored: 3000, unscored: 0 });
    expectTruth(result.overall, posts);
  });

  test("a new filter", async () => {
    const isKept = ({ store }) => store !== "north";
    const result = await from(byLabel, await save(second.map((row) => (isKept(row) ? row : unscored(row)))));
    expect(result.rows.outside).toBeUndefined();
    expectTruth(result.overall, posts.filter(isKept));
  });

  test("a filter that is lifted, saying what they do not cover", async () => {
    const isKept = ({ store }) => store !== "harbour";
    const rows = labelAll(await draw(await save(first.map((row) => (isKept(row) ? row : unscored(row))))), posts);
    const result = await from(rows, rescored);
    expect(result.rows.outside).toBe(posts.filter((post) => !isKept(post)).length);
    expect(describeCoverage(result)).toMatch(/outside the sample/);
    expectTruth(result.overall, posts.filter(isKept));
    await expect(sample(rescored, { add: 50, output: await save(rows) })).rejects.toThrow(/cannot grow/);
  });

  test("rows put in before them, but not another order or other posts", async () => {
    const moved = await save(
      [unscored(first[0], "empty"), ...first].map((row, at) => (at ? row : { ...row, text: "" })),
    );
    expect(width(await from(plain, moved))).toBeCloseTo(width(await from(plain)), 10);
    await expect(from(plain, await save(first.toReversed()))).rejects.toThrow(/in another order/);
    const others = await save(first.map((row) => ({ ...row, text: `${row.text} too` })));
    await expect(from(plain, others)).rejects.toThrow(/drawn from another file/);
  });

  test("the memory of which column and zone were used", async () => {
    const rows = first.map(({ text, ...row }) => ({
      text: "the same long question for everyone here",
      answer: text,
      ...row,
      date: `${row.date}T20:00Z`,
    }));
    const file = await save(rows);
    const labelled = labelAll(await draw(file, { text: "answer", timeZone: "Asia/Tokyo" }), posts);
    const { groupings } = await from(labelled, file, { by: ["day"] });
    expect(groupings[0].groups[0].keys).toEqual(["2024-03-05"]);

    mkdirSync(join(folder, "out"));
    const summary = { run: { command: "", columns: { text: "answer" } }, trend: { zone: "Asia/Tokyo" } };
    writeFileSync(join(folder, "out/summary.json"), JSON.stringify(summary));
    expect(await draw(await save(rows, join(folder, "out/scored.csv")))).toEqual(labelled.map(blank));
  });

  test("a model that learned from them, which they then neither lean on nor measure", async () => {
    const model = fresh("tm");
    writeFileSync(
      model,
      encodeModelFile({ learned: Uint32Array.from(plain.slice(0, 200), ({ text }) => postKey(text)) }),
    );
    const sure = scoreWith(posts, 2, 9);
    const knowing = (rows) =>
      save(second.map((row, at) => (rows.some(({ tm_row }) => tm_row - 1 === at) ? sure[at] : row)));
    const file = await knowing(plain.slice(0, 200));
    const result = await from(plain, file, { model });
    expect(result.sample.learned).toBe(200);
    expect(result.overall.shares[0].corrected.estimate).toBeCloseTo(
      plain.filter(({ label }) => label === "negative").length / 300,
      10,
    );
    expect(result.model.accuracy.high).toBeLessThan(0.92);
    // Without the model's file, its certainty gives it away.
    expect(await from(plain, file)).toMatchObject({ overall: result.overall, model: { accuracy: undefined } });
  });
});

describe("a sample grows", () => {
  async function grow(rows, file, options) {
    const output = await save(rows);
    await sample(file, { output, ...options });
    return readRows(output);
  }

  test("keeping every row, label and column, and even weights", async () => {
    const rows = plain.map((row, at) => ({ ...row, note: at ? "" : "'=ask, Anna" }));
    const grown = await grow(rows, rescored, { add: 200 });
    const own = ({ tm_row, text, label, note }) => [tm_row, text, label, note];
    expect(grown.slice(0, 300).map(own)).toEqual(rows.map(own));
    expect(new Set(grown.map(({ tm_row }) => tm_row)).size).toBe(500);
    for (const { tm_weight } of grown) expect(Number(tm_weight)).toBeCloseTo(6, 9);
    expect(width(await from(labelAll(grown, posts), rescored))).toBeLessThan(width(await from(plain, rescored)));
  });

  test("in the groups that lack labels", async () => {
    const grown = labelAll(
      await grow(byLabel.slice(0, 60), scored, { add: 60, stratify: ["store"], equal: true }),
      posts,
    );
    const { overall, groupings } = await from(grown, scored, { by: ["store"] });
    expect(groupings[0].groups.map(({ labelled }) => labelled)).toEqual([40, 40, 40]);
    expectTruth(overall, posts);
  });

  test("to cover posts that were collected since", async () => {
    const early = labelAll(await draw(await save(first.slice(0, 1500)), { size: 150 }), posts);
    expect((await from(early)).rows).toEqual({ scored: 1500, unscored: 0, outside: 1500 });
    const grown = await grow(early, scored, { add: 150 });
    expect(grown.slice(150).every(({ tm_row }) => tm_row > 1500)).toBe(true);
    expectTruth((await from(labelAll(grown, posts))).overall, posts);
  });

  test("but not under a filter that would void its labels", async () => {
    const narrower = await save(first.map((row) => (row.store === "north" ? row : unscored(row))));
    await expect(grow(plain, narrower, { add: 10 })).rejects.toThrow(/without that filter/);
  });

  test("to the whole file at most", async () => {
    const small = await save(first.slice(0, 40));
    const output = await save(await draw(small, { size: 30 }));
    expect(await sample(small, { add: 50, output })).toMatchObject({ size: 40, added: 10 });
  });

  test("with weights that add up to the stratum", () => {
    const { old, added } = shareWeights(900, [{ weight: 1 }, { weight: 2 }, { weight: 6 }], 5);
    expect(old[0] + old[1] + old[2] + 5 * added).toBeCloseTo(900, 9);
  });
});

test("theme shares are corrected too", async () => {
  const themesOf = ({ store }) =>
    store === "harbour" ? ["Late, or lost"] : store === "south" ? ["Price", "Staff"] : [];
  const withThemes = (rename = (name) => name) =>
    save(first.map((row, at) => ({ ...row, tm_themes: at % 3 ? themesOf(row).map(rename) : [] })));
  const file = await withThemes();
  const rows = (await draw(file)).map((row) => ({
    ...row,
    themes:
      themesOf(posts[row.tm_row - 1])
        .join("; ")
        .toLowerCase() || "none",
  }));
  const output = fresh();
  const [late] = (await from(rows, file, { output })).themes.overall.shares;
  const truth = posts.filter(({ store }) => store === "harbour").length / 3000;
  expect([
    late.label,
    late.rawShare < late.corrected.low,
    late.corrected.low < truth,
    truth < late.corrected.high,
  ]).toEqual(["Late, or lost", true, true, true]);
  expect(readRows(output).at(-1)).toMatchObject({ kind: "theme", label: "Staff" });
  await expect(from([{ ...rows[0], themes: "Prize" }, ...rows.slice(1)], file)).rejects.toThrow(
    /line 2: themes is "Prize"/,
  );
  const { themes } = await from(rows, await withThemes((name) => name.replace("Price", "Cost")));
  expect(themes).toMatchObject({ unknown: ["price"], unlabelled: ["Cost"] });
});

test("of several questions, the labels are known to be of the one that was drawn", async () => {
  const suffixed = ({ text }, row, name) => ({
    [name]: `${text} on ${name}`,
    ...Object.fromEntries(
      Object.entries(row).flatMap(([key, value]) => (key.startsWith("tm_") ? [[`${key}_${name}`, value]] : [])),
    ),
  });
  const file = await save(
    posts.map((post, at) => ({ ...suffixed(post, second[at], "staff"), ...suffixed(post, first[at], "the_staff") })),
  );
  await expect(draw(file)).rejects.toMatchObject({ option: "text", choices: ["staff", "the_staff"] });
  const rows = labelAll(await draw(file, { text: "the_staff" }), posts);
  expect((await from(rows, file, { by: ["language"] })).overall).toEqual((await from(plain)).overall);
  await expect(from(rows, file, { text: "staff" })).rejects.toThrow(/texts of the column the_staff/);
});

describe("labels files of release 0.1", async () => {
  const path = (name) => `test/fixtures/labels/${name}.csv.gz`;
  const stored = (name) => parse(gunzipSync(readFileSync(path(name))), { columns: true });
  const shares = JSON.parse(readFileSync("test/fixtures/labels/shares.json", "utf8"));
  const old = stored("scored");
  const english = old.filter(({ tm_status }) => tm_status === "ok");
  const everyLanguage = await save(
    scoreWith(
      old.map(({ text, date, truth }) => ({ text, date, truth })),
      3,
    ).map((row, at) => ({ ...row, tm_language: old[at].tm_status === "ok" ? "en" : "es" })),
  );

  describe.each(["plain", "by-label", "by-week"])("%s", (name) => {
    test("give the same intervals", async () => {
      const { overall } = await estimate(path("scored"), { labels: path(name) });
      for (const [at, { corrected }] of shares[name].entries()) {
        const { estimate, low, high } = corrected;
        expect(overall.shares[at].corrected).toEqual({
          estimate: expect.closeTo(estimate, 1.7),
          low: expect.closeTo(low, 9),
          high: expect.closeTo(high, 9),
        });
      }
    });

    test("count deleted rows as blank", async () => {
      const rows = stored(name);
      const isCut = (row, at) => row.tm_stratum === "s1" && at > 50;
      const [cut, blanked] = [
        rows.filter((row, at) => !isCut(row, at)),
        rows.map((row, at) => (isCut(row, at) ? blank(row) : row)),
      ];
      expect(width(await from(cut, path("scored")))).toBeCloseTo(width(await from(blanked, path("scored"))), 9);
      expect(width(await from(cut, everyLanguage))).toBeCloseTo(width(await from(blanked, everyLanguage)), 9);
    });

    test("serve a model that scores more languages, and grow to cover them", async () => {
      const output = await save(stored(name));
      const result = await estimate(everyLanguage, { labels: output });
      expect(result.rows).toEqual({ scored: english.length, unscored: 0, outside: old.length - english.length });
      expectTruth(result.overall, english);
      await sample(everyLanguage, { add: 60, output });
      const grown = await from(labelAll(readRows(output), old), everyLanguage);
      expect(grown.rows).toEqual({ scored: old.length, unscored: 0 });
      expectTruth(grown.overall, old);
    });
  });

  test.each(["s1", "s3"])("give no estimate with the stratum %s deleted", async (name) => {
    const without = (file) => stored(file).filter(({ tm_stratum }) => tm_stratum !== name);
    expect((await from(without("by-label"), path("scored"))).overall.note).toMatch(/no labels/);
    await expect(from(without("by-week"), path("scored"))).rejects.toThrow(/deleted/);
  });

  test("stand for the posts that the file had then", async () => {
    const later = english.slice(0, 400).map((row) => ({ ...row, text: `Later: ${row.text}` }));
    const { rows, overall } = await from(stored("by-label"), await save([...old, ...later]));
    expect(Math.abs(rows.outside - 400)).toBeLessThan(60);
    expectTruth(overall, english);
  });
});
