import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readRows as read, sampleFiles } from "../../test/support/samples.ts";
import { CLASSES, repeat } from "../../test/support/summaries.ts";
import { estimate } from "../commands/estimate.ts";
import { sample } from "../commands/sample.ts";
import { argmax } from "../math/probability.ts";
import { measureAgreement } from "./agreement.ts";
import { correctedShare } from "./corrected-share.ts";
import { allocate } from "./design.ts";

const reference = JSON.parse(readFileSync("test/fixtures/findings/corrected-shares.json", "utf8"));
const { fresh, save, draw: drawFrom } = sampleFiles();

const posts = reference.probabilities.map((values, at) => ({
  text: `= this is post number ${at}, with some words in it`,
  created_at: `2021-03-${at < 700 ? "02" : at < 980 ? "09" : "16"}T12:00:00Z`,
  tm_label: CLASSES[argmax(values)],
  ...Object.fromEntries(CLASSES.map((label, column) => [`tm_p_${label}`, values[column]])),
  tm_status: "ok",
}));
const unscored = { ...Object.fromEntries(Object.keys(posts[0]).map((key) => [key, ""])), tm_status: "empty" };
const scored = await save([...posts, unscored]);

const draw = (options = {}, from = scored) => drawFrom(from, options);
const asTheModel = (rows) => rows.map((row) => ({ ...row, label: posts[row.tm_row - 1].tm_label }));
const estimateFrom = async (rows, options = {}) => estimate(scored, { labels: await save(rows), ...options });

describe("sample", () => {
  test("is seeded, in random order, of scored rows only, and hides the model's answers", async () => {
    const rows = await draw({ stratify: ["tm_label"], seed: 4 });
    expect(Object.keys(rows[0])).toEqual(["tm_row", "tm_stratum", "tm_weight", "tm_sample", "text", "label"]);
    expect(new Set(rows.map(({ tm_row }) => tm_row)).size).toBe(300);
    expect(rows.filter(({ tm_row, text }) => !text.endsWith(posts[tm_row - 1].text))).toEqual([]);
    expect(rows.reduce((sum, { tm_weight }) => sum + Number(tm_weight), 0)).toBeCloseTo(1000, 6);
    expect(JSON.stringify(rows)).not.toMatch(/negative|neutral|positive/);
    expect(rows).not.toEqual(rows.toSorted((a, b) => a.tm_row - b.tm_row));
    expect(await draw({ stratify: ["tm_label"], seed: 4 })).toEqual(rows);
    expect(await draw({ stratify: ["tm_label"], seed: 5 })).not.toEqual(rows);
  });

  test("shares rows among strata", () => {
    expect(allocate([700, 280, 20], 100)).toEqual([70, 28, 2]);
    expect(allocate([700, 280, 20], 100, true)).toEqual([40, 40, 20]);
    expect(allocate([3, 1], 100)).toEqual([3, 1]);
    expect(() => allocate([9, 9, 9], 5)).toThrow(/too small/);
  });

  test.each(["label", "label_ann", "my answer"])("never replaces a sample with something in %s", async (column) => {
    const output = await save((await draw()).map((row, at) => ({ ...row, [column]: at === 299 ? "neutral" : "" })));
    const before = readFileSync(output, "utf8");
    await expect(sample(scored, { size: 10, output })).rejects.toThrow(/holds labels/);
    await expect(estimate(scored, { labels: await save(asTheModel(await draw())), output })).rejects.toMatchObject({
      code: "would_overwrite",
    });
    expect(readFileSync(output, "utf8")).toBe(before);
  });

  test("replaces a sample with no labels, but not its input", async () => {
    const output = await save(await draw());
    expect(await sample(scored, { size: 10, output })).toMatchObject({ size: 10, scored: 1000 });
    await expect(sample(scored, { size: 10, output: scored })).rejects.toThrow(/input/);
  });

  test("needs a scored file", async () => {
    await expect(draw({}, "examples/posts.csv")).rejects.toThrow(/no tm_label and tm_status/);
  });
});

describe("estimate", () => {
  test("matches ppi-python and scikit-learn", async () => {
    const [first] = await draw();
    const rows = reference.truth.map((label, at) => ({
      ...first,
      tm_row: at + 1,
      text: posts[at].text,
      label: CLASSES[label],
      label_b: CLASSES[reference.secondCoder[at]],
    }));
    const { overall, model, agreement, rows: counts } = await estimateFrom(rows);
    const close = (value) => expect.closeTo(value, 10);
    expect(overall.shares.map(({ corrected }) => corrected)).toEqual(
      reference.shares.map(({ estimate, low, high }) => ({
        // It is moved a little, so that the three add up to 1.
        estimate: expect.closeTo(estimate, 2.3),
        low: close(low),
        high: close(high),
      })),
    );
    expect(model.accuracy.estimate).toEqual(close(reference.accuracy));
    expect(model.classes.map(({ precision }) => precision)).toEqual(reference.precision.map(close));
    expect(model.classes.map(({ recall }) => recall)).toEqual(reference.recall.map(close));
    expect(agreement.pairs[0].kappa).toEqual(close(reference.kappa));
    expect(counts).toEqual({ scored: 1000, unscored: 1 });
  });

  test("writes a row per group and class, and gives no interval on too few labels", async () => {
    const output = fresh();
    await estimateFrom(asTheModel(await draw()), { by: ["week"], output });
    const rows = read(output);
    expect(Object.keys(rows[0]).join()).toBe("week,label,n,n_labelled,raw_share,estimate,ci_low,ci_high,note");
    expect(rows.filter(({ label }) => label === "neutral")).toMatchObject([
      { week: "2021-03-01", n: "700", note: "" },
      { week: "2021-03-08", n: "280", note: "" },
      {
        week: "2021-03-15",
        n: "20",
        estimate: "",
        ci_low: "",
        ci_high: "",
        note: expect.stringMatching(/too few labels/),
      },
    ]);
  });

  test("weighs an uneven sample back to the whole", async () => {
    const rows = await draw({ stratify: ["week"], equal: true });
    const { overall } = await estimateFrom(
      rows.map((row) => ({ ...row, label: row.tm_row <= 700 ? "negative" : "positive" })),
    );
    expect(overall.shares[0].corrected.estimate).toBeCloseTo(0.7, 1.7);
  });

  test("gives no estimate when a whole stratum was left blank", async () => {
    const rows = asTheModel(await draw({ stratify: ["tm_label"] }));
    const { overall, sample } = await estimateFrom(
      rows.map((row) => ({ ...row, label: row.label === "neutral" ? "" : row.label })),
    );
    expect(overall.note).toMatch(/strata have no labels/);
    expect(sample.blank).toBe(rows.filter(({ label }) => label === "neutral").length);
  });

  test("reads labels as a spreadsheet saves them, against the scored file in another format", async () => {
    const rows = asTheModel(await draw());
    const spelled = { negative: " NEG", neutral: "Neutral", positive: "pos " };
    const lines = rows.map((row) =>
      [row.tm_row, row.tm_stratum, "3,333333333", row.tm_sample, row.text, spelled[row.label]].join(";"),
    );
    const labels = fresh();
    writeFileSync(labels, `\ufeff${[Object.keys(rows[0]).join(";"), ...lines.reverse(), ";;;;;"].join("\r\n")}`);
    const [messy, clean] = [
      await estimate(await save([...posts, unscored], fresh("jsonl")), { labels }),
      await estimateFrom(rows),
    ];
    expect(messy.overall.shares[0].corrected.low).toBeCloseTo(clean.overall.shares[0].corrected.low, 10);
  });

  test.each([
    [/no labels yet/, () => draw()],
    [
      /line 2: label is "good".*negative, neutral, positive/,
      async () => (await draw()).map((row) => ({ ...row, label: "good" })),
    ],
    [/listed twice/, async () => asTheModel(await draw()).flatMap((row) => [row, row])],
    [
      /tm_row 1001 is not this text's row/,
      async () => asTheModel(await draw()).map((row, at) => (at ? row : { ...row, tm_row: 1001 })),
    ],
    [/no column tm_sample/, async () => asTheModel(await draw()).map(({ tm_sample: _, ...row }) => row)],
  ])("refuses with %s", async (message, rows) => {
    await expect(estimateFrom(await rows())).rejects.toThrow(message);
  });

  test("works for rule-based and multi-label models", async () => {
    const rules = await save(posts.map(({ text, tm_label }) => ({ text, tm_label, tm_score: 0, tm_status: "ok" })));
    const [share] = (await estimate(rules, { labels: await save(asTheModel(await draw({}, rules))) })).overall.shares;
    expect(share.corrected.estimate).toBeCloseTo(share.rawShare, 1.7);

    const tagged = await save(
      posts.map(({ text }, at) => ({
        text,
        tm_labels: at % 2 ? ["fear", "joy"] : [],
        tm_p_fear: at % 2,
        tm_p_joy: at % 2,
        tm_status: "ok",
      })),
    );
    const rows = (await draw({}, tagged)).map((row) => ({ ...row, label: row.tm_row % 2 ? "none" : "Joy; fear" }));
    const { overall, model } = await estimate(tagged, { labels: await save(rows) });
    expect(overall.shares.map(({ corrected }) => corrected.estimate)).toEqual([
      expect.closeTo(0.5, 2),
      expect.closeTo(0.5, 2),
    ]);
    expect(model.accuracy.estimate).toBe(1);
  });
});

test("a class that no label shows gets Wilson's interval, not one of no width", () => {
  const stratum = { labelled: 50 };
  const { low, high } = correctedShare(
    repeat(50, () => ({ truth: 0, prediction: 0, weight: 9, stratum })),
    { n: 450, sum: 0, squares: 0 },
  );
  expect([low, high]).toEqual([0, expect.closeTo(0.0713, 2)]);
});

test("alpha is 0.743 on Krippendorff's example of four coders with missing answers", () => {
  const coders = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."];
  const rows = repeat(12, (unit) => coders.map((answers) => (answers[unit] === "." ? undefined : answers[unit])));
  expect(measureAgreement(["a", "b", "c", "d"], rows).alpha).toBeCloseTo(0.743, 3);
});

test("--top gives each week of the commonest countries its own labels, and weighs the rest as one stratum", async () => {
  const countries = ["", "", "", "KE", "KE", "KE", "IN", "IN", "PE", "CA"];
  const placed = await save(posts.slice(0, 980).map((post, at) => ({ ...post, tm_country: countries[at % 10] })));
  const rows = await draw({ size: 150, stratify: ["week", "country"], equal: true, top: 2 }, placed);
  expect(new Set(rows.map(({ tm_stratum }) => tm_stratum)).size).toBe(5);
  expect(rows.reduce((sum, { tm_weight }) => sum + Number(tm_weight), 0)).toBeCloseTo(980, 6);
  const { groupings } = await estimate(placed, { labels: await save(asTheModel(rows)), by: ["week", "country"] });
  const estimated = groupings[0].groups.filter(({ note }) => !note).map(({ keys, labelled }) => `${keys} ${labelled}`);
  expect(estimated).toEqual(["2021-03-01,IN 30", "2021-03-01,KE 30", "2021-03-08,IN 30", "2021-03-08,KE 30"]);
});

test("a file has the fingerprint that samples from the first release hold", async () => {
  const path = fresh();
  writeFileSync(
    path,
    `text,tm_label,tm_score,tm_status\n"'=good\r\nday ",positive,0.5,ok\nbad,negative,-0.5,ok\n,,,empty\n`,
  );
  expect((await sample(path, { size: 2, output: fresh() })).fingerprint).toBe("tm1-108846a931bc8de6");
});

test("values that differ in case or spacing are one stratum and one group", async () => {
  const spellings = ["north  end ", "North End", "NORTH END", "North End", "South"];
  const mixed = await save(posts.map((post, at) => ({ ...post, shop: spellings[at % 5] })));
  const rows = await draw({ stratify: ["shop"] }, mixed);
  expect(new Set(rows.map(({ tm_stratum }) => tm_stratum)).size).toBe(2);
  const { groupings } = await estimate(mixed, { labels: await save(asTheModel(rows)), by: ["shop"] });
  expect(groupings[0].groups).toMatchObject([
    { keys: ["North End"], n: 800 },
    { keys: ["South"], n: 200 },
  ]);
});
