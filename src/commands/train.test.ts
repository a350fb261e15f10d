import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contrasts } from "../../test/support/aspects.ts";
import { scratchFolder } from "../../test/support/command.ts";
import { labelledRows, withShuffledLabels } from "../../test/support/labelled.ts";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { POLARITIES } from "../base/polarity.ts";
import { loadRecipe } from "../recipes/named.ts";
import { postKey } from "../scored/post-key.ts";
import { loadModel } from "../scoring/texts.ts";
import { compare } from "./compare.ts";
import { evaluate } from "./evaluate.ts";
import { train } from "./train.ts";
import { tune } from "./tune.ts";

const folder = scratchFolder();
const rows = labelledRows(150);
const topics = rows.map(({ text, label }) => ({ text, label: `topic ${label.slice(0, 3)}` }));
const svm = { recipe: "svm", threads: 1 };
const wordsOf = ({ recipe, ...rest }) => ({
  recipe: { features: [{ type: "words" }], model: { family: "linear" }, ...recipe },
  ...rest,
});

async function labelsOf(result, texts) {
  const results = await (await result.open()).score(texts);
  return results.map(({ label, labels = [label] }) => labels.toSorted().join("+"));
}

describe("train", () => {
  test("with no recipe, keeps the best quick one and fits it on every row", async () => {
    const { candidates, recipe, metrics, rows: fitted } = await train(topics, { threads: 1 });
    expect(candidates.find((each) => each.recipe === recipe.name).score).toBe(
      Math.max(...candidates.map(({ score }) => score)),
    );
    expect([metrics.accuracy > 0.9, fitted]).toEqual([true, 150]);
  });

  test("with no recipe, passes over those that find no terms", async () => {
    const tags = ["#aa", "#bb", "#cc", "#dd", "#ee", "#ff"].map((text, row) => ({ text, label: row % 2 ? "x" : "y" }));
    expect((await train(tags)).candidates.map(({ recipe }) => recipe)).toContain("nb-svm");
  });

  test("a multi-label model stays one when the new rows have a label each", async () => {
    const output = join(folder, "tags.tm");
    const tagged = rows.map(({ text, label }) => ({ text, label: text.includes("hotel") ? [label, "travel"] : label }));
    await train(tagged, { ...svm, output });
    const single = tagged.filter(({ label }) => !Array.isArray(label));
    expect(await labelsOf(await train(single, { from: output }), ["hotel awful rude"])).toEqual(["negative+travel"]);
    expect((await evaluate(single, { model: output })).metrics.multiLabel).toBe(true);
  });

  test("with a recipe, saves the very model that it measured", async () => {
    const { metrics, rows: fitted } = await train(rows, svm);
    expect([fitted, metrics.rows]).toEqual([120, 30]);
  });

  test("records which texts the model learned from, through every update", async () => {
    const [from, output] = [join(folder, "keys.tm"), join(folder, "more-keys.tm")];
    await train(rows.slice(0, 30), { ...svm, output: from });
    await train(rows.slice(30, 40), { from, output, holdout: 0 });
    const { learned } = readModelFile(output);
    expect([learned.length, learned.includes(postKey(rows[35].text))]).toEqual([24 + 10, true]);
  });

  test("copies of a text, and selection by label, do not flatter the figures", async () => {
    const noise = withShuffledLabels(rows).map((row, at) => ({ ...row, text: `${row.text} id${at}x` }));
    const copies = noise.flatMap((row) => [row, { ...row, text: `RT @ann: ${row.text.toUpperCase()}` }]);
    const features = [{ type: "words", select: { method: "chi2", top: 100 } }, { type: "emotion-lexicon" }];
    const { metrics } = await train(copies, wordsOf({ recipe: { features }, folds: 3, threads: 1 }));
    expect([metrics.rows, metrics.accuracy < 0.46]).toEqual([300, true]);
  });

  test("a split by time measures on the latest rows", async () => {
    const swapped = { negative: "positive", neutral: "negative", positive: "neutral" };
    const drifting = rows.map(({ text, label }, time) => ({
      text,
      time: new Date(2024, 0, time),
      label: time < 120 ? label : swapped[label],
    }));
    expect((await train(drifting.toReversed(), { ...svm, split: "time" })).metrics.accuracy).toBeLessThan(0.1);
  });

  test("a given test set is never trained on, nor are its copies", async () => {
    const { rows: fitted, metrics, notes } = await train(rows, { ...svm, test: rows.slice(0, 9), refit: true });
    expect([fitted, metrics.rows, notes]).toEqual([141, 9, [expect.stringMatching(/9 training rows/)]]);
  });

  test("a learning curve ends at the full model", async () => {
    const { learningCurve, metrics } = await train(rows, { ...svm, learningCurve: true });
    expect(learningCurve.map((point) => point.rows)).toEqual([12, 30, 60, 90, 120]);
    expect(learningCurve.at(-1).accuracy).toBe(metrics.accuracy);
  });

  test.each(["svm", "multinomial-nb"])("%s learns several labels a row", async (recipe) => {
    const tagged = rows.map(({ text, label }) => ({
      text,
      label: text.includes("hotel") ? [label, "travel"] : [label],
    }));
    const result = await train(tagged, { recipe, threads: 1, holdout: 0 });
    expect(await labelsOf(result, ["hotel awful rude hotel", "superb lovely"])).toEqual([
      "negative+travel",
      "positive",
    ]);
  });

  test("class weights move the doubtful rows", async () => {
    const recipe = { classWeights: { neutral: 50 }, model: { family: "linear", c: 0.01 } };
    expect(await labelsOf(await train(rows, wordsOf({ recipe })), ["shop great"])).toEqual(["neutral"]);
    expect(await labelsOf(await train(rows, svm), ["shop great"])).toEqual(["positive"]);
  });

  test("--from keeps what was learned, and adds to it", async () => {
    const output = join(folder, "first.tm");
    await train(rows, { recipe: "multinomial-nb", output });
    const more = ["parcel", "the parcel", "a parcel", "my parcel"].flatMap((text) =>
      Array(5).fill({ text, label: "NEG" }),
    );
    const result = await train(more, { from: output, holdout: 0 });
    expect(await labelsOf(result, ["parcel", "lovely superb"])).toEqual(["negative", "positive"]);
  });

  test.each([{ labelWith: "vader", labelMap: "neutral=" }, { teacher: join(folder, "teacher.tm") }])(
    "%j needs no labels, and says who made them",
    async (source) => {
      await train(rows, { ...svm, output: join(folder, "teacher.tm") });
      const result = await train(
        rows.map(({ text }) => ({ text: `it is the ${text}` })),
        { ...svm, ...source },
      );
      const name = source.labelWith ?? "svm";
      expect([result.labelledBy, (await result.open()).info.card.labelledBy]).toEqual([name, name]);
      expect(await labelsOf(result, ["awful rude", "great superb"])).toEqual(["negative", "positive"]);
    },
  );

  test.each([
    ["one class", rows.map((row) => ({ ...row, label: "a" })), {}, /only one class, "a"/],
    [
      "one class that is large enough",
      rows.filter(({ label }, at) => at < 3 || label === "neutral"),
      {},
      /needs two classes/,
    ],
    ["ids as labels", rows.map((row, label) => ({ ...row, label })), {}, /looks like ids/],
    ["no labels", rows.map(({ text }) => ({ text, label: null })), {}, /holds no labels/],
    ["two ways to split", rows, { folds: 3, holdout: 0.1 }, /`holdout` and `folds`/],
    ["a percentage", rows, { holdout: 20 }, /such as 0.2/],
    [
      "missing times",
      rows.with(0, { ...rows[0], time: new Date() }),
      { split: "time" },
      /missing or unreadable in 149 rows/,
    ],
    ["a folder to write to", rows, { output: folder }, /is a folder/],
    ["a misspelt setting", rows, wordsOf({ recipe: { model: { family: "linear", cc: 1 } } }), /model: .*"cc"/],
    [
      "a feature with no source",
      rows,
      wordsOf({ recipe: { features: [{ type: "nmf" }] } }),
      /features.0: nmf is computed/,
    ],
  ])("refuses %s before any fitting", async (_, input, options, message) => {
    const onProgress = () => expect.unreachable();
    const error = await train(input, { ...options, onProgress }).catch((error) => error);
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
  });

  test("never writes over its input", async () => {
    const path = join(folder, "rows.json");
    writeFileSync(path, JSON.stringify(rows));
    await expect(train(path, { output: path })).rejects.toThrow(/never replaced/);
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(rows);
  });

  test.each(["output", "report"])("its %s replaces only its own earlier one, unless forced", async (name) => {
    const path = join(folder, `${name}.csv`);
    writeFileSync(path, "text,label\nAn hour of work,positive\n");
    await expect(train(rows, { ...svm, [name]: path })).rejects.toMatchObject({ code: "would_overwrite" });
    expect(readFileSync(path, "utf8")).toContain("An hour of work");
    await train(rows, { ...svm, [name]: path, force: true });
    await train(rows, { ...svm, [name]: path });
    expect(readFileSync(path, "latin1")).toMatch(/^TONEMILL|^<!doctype/i);
  });

  test("leaves other files in the folder of checkpoints", async () => {
    const output = join(folder, "kept.tm");
    mkdirSync(`${output}.checkpoints`);
    writeFileSync(join(`${output}.checkpoints`, "notes.txt"), "mine");
    await train(rows, { ...svm, output });
    expect(readdirSync(`${output}.checkpoints`)).toEqual(["notes.txt"]);
  });
});

describe("honest figures", () => {
  const noise = withShuffledLabels(topics).map((row, at) => ({ ...row, text: `${row.text} id${at}x` }));
  const copied = (times, copy) =>
    noise.flatMap((row) => Array.from({ length: times }, (_, at) => ({ ...row, text: copy(row.text, at) })));
  const width = ({ low, high }) => high - low;

  test("copies that differ by a link stay on one side", async () => {
    const copies = copied(4, (text, at) => `${text} www.example.org/p${at}`);
    expect((await train(copies, { ...svm, folds: 3 })).metrics.accuracy).toBeLessThan(0.5);
  });

  test("reposts neither narrow an interval nor make a difference significant", async () => {
    const options = { recipes: ["svm", "bernoulli-nb"], folds: 3, threads: 1 };
    const reposts = copied(25, (text, at) => `RT @user${at}: ${text}`);
    const [once, often] = [await compare(noise, options), await compare(reposts, options)];
    expect(width(often.metrics.intervals.accuracy)).toBeGreaterThan(0.85 * width(once.metrics.intervals.accuracy));
    expect(often.comparison.some(({ difference }) => difference?.significant)).toBe(false);
  });

  test("a class of one or two rows is left out and named", async () => {
    const rare = [
      { text: "hm", label: "odd" },
      { text: "eh", label: "odd" },
      { text: "ah", label: "lone" },
    ];
    const { metrics, notes } = await train([...rare, ...topics], svm);
    expect(notes).toEqual([expect.stringContaining('3 rows of "lone", "odd"')]);
    expect([metrics.classes.length, metrics.accuracy > 0.9]).toEqual([3, true]);
  });

  test("the page of many classes grows in step with them", async () => {
    const many = Array.from({ length: 1500 }, (_, row) => ({
      text: `topic${row % 300}x word${row}`,
      label: `c${row % 300}`,
    }));
    const report = join(folder, "many.html");
    const { metrics } = await train(many, { recipe: "multinomial-nb", report });
    expect([metrics.classes.length, readFileSync(report).length < 1.5e6]).toEqual([300, true]);
  });
});

describe("the built-in model", () => {
  // Its own words mean nothing to the built-in model, and everything to these labels.
  const jargon = ["The shares were downgraded", "The shares were listed", "The shares were tendered"];
  const months = "January February April June July August September October November December".split(" ");
  const own = months.flatMap((month) =>
    ["again", "early"].flatMap((when) =>
      POLARITIES.map((label, at) => ({ text: `${jargon[at]} ${when} in ${month}`, label })),
    ),
  );

  test("is adapted to new words, and keeps what it knew", async () => {
    const output = join(folder, "adapted.tm");
    const { metrics, builtIn } = await train(own, { from: "sentiment", output });
    expect([metrics.accuracy, builtIn.metrics.accuracy < 0.7, builtIn.metrics.rows]).toEqual([1, true, metrics.rows]);
    const results = await (await loadModel(output)).score([
      "They were tendered",
      "What a filthy room",
      "I love it",
      "ทดสอบภาษาไทยนี้",
    ]);
    expect(results.map(({ label }) => label)).toEqual(["positive", "negative", "positive", null]);
  });

  test("keeps its classes when one has no rows, and reads stars", async () => {
    const stars = own
      .filter(({ label }) => label !== "neutral")
      .map(({ text, label }) => ({ text, label: label === "negative" ? 1 : 5 }));
    const { open, metrics } = await train(stars, { from: "sentiment" });
    expect([(await open()).info.classes, metrics.classes]).toEqual([POLARITIES, ["negative", "positive"]]);
  });

  test("once adapted, can be trained further", async () => {
    const from = join(folder, "adapted-first.tm");
    await train(own, { from: "sentiment", output: from });
    const more = months.map((month) => ({ text: `Gilts were repriced in ${month}`, label: "negative" }));
    const result = await train(more, { from, holdout: 0 });
    expect(await labelsOf(result, ["Gilts were repriced", "The shares were tendered"])).toEqual([
      "negative",
      "positive",
    ]);
  });

  test("is tried by plain train on polarities, and on nothing else", async () => {
    expect((await train(own)).recipe.name).toBe("adapted");
    const { candidates, builtIn } = await train(topics);
    expect([candidates.some(({ recipe }) => recipe === "adapted"), builtIn]).toEqual([false, undefined]);
  });

  test("is named when it does better than what was trained", async () => {
    const plain = ["love", "adore", "enjoy", "hate", "loathe", "detest"].map((verb, at) => ({
      text: `I ${verb} it`,
      label: at < 3 ? "positive" : "negative",
    }));
    const { notes } = await train(plain, { recipe: "multinomial-nb", folds: 3 });
    expect(notes).toEqual([expect.stringContaining("the built-in model, which needs no training, has the higher")]);
  });

  test("stands in a comparison as evaluate measures it", async () => {
    const polar = rows.filter(({ label }) => label !== "neutral");
    const { comparison } = await compare(polar, { recipes: ["sentiment", "vader", "svm"], folds: 2 });
    for (const { name, metrics } of comparison.slice(0, 2))
      expect(metrics.confusion).toEqual((await evaluate(polar, { model: name })).metrics.confusion);
    await expect(compare(topics, { recipes: ["sentiment", "svm"] })).rejects.toMatchObject({ option: "labelMap" });
  });
});

describe("aspects", () => {
  test("are trained, compared and scored like any other task", async () => {
    const { open, extraction } = await train(contrasts());
    const [{ text, aspects }] = contrasts();
    expect([extraction.terms.f1, (await (await open()).score([text]))[0].aspects]).toEqual([1, aspects]);
    const warm = { name: "warm", model: { family: "aspect-tagger", start: "built-in", epochs: 1 } };
    const { comparison } = await compare(contrasts(), { recipes: ["aspect-tagger", warm] });
    expect(comparison[0].extraction).toEqual(extraction);
    await expect(compare(contrasts(), { recipes: [warm, "svm"] })).rejects.toThrow("labels whole texts");
  });
});

describe("evaluate", () => {
  const [good, bad] = [
    { text: "I love it", label: "POS" },
    { text: "I hate it", label: "neg" },
  ];

  test("counts unscored rows as wrong", async () => {
    const input = [good, bad, { text: " ", label: "neutral" }, { text: "หนังเรื่องนี้ดีมาก", label: "pos" }];
    expect((await evaluate(input, { model: "vader" })).metrics).toMatchObject({ accuracy: 0.5, unscored: 2 });
  });

  test("with no neutral labels, a neutral answer takes the side it leans to", async () => {
    const input = [good, bad, { text: "It is fine", label: "pos" }, { text: "It is a table", label: "neg" }];
    const { metrics } = await evaluate(input, { model: "textblob" });
    expect(metrics).toMatchObject({ classes: ["negative", "positive"], accuracy: 0.75, unscored: 1 });
    expect((await evaluate(input, { model: "textblob", keepNeutral: true })).metrics.accuracy).toBe(0.5);
  });

  test("gives what train reported for the same rows", async () => {
    const [output, test] = [join(folder, "measured.tm"), withShuffledLabels(labelledRows(30, 5))];
    const { metrics } = await train(rows, { ...svm, output, test });
    expect((await evaluate(test, { model: output })).metrics).toEqual(metrics);
  });
});

test("compare tells a real difference from none, whatever else shares the features", async () => {
  const weak = {
    name: "weak",
    features: [{ type: "words", select: { method: "chi2", top: 1 }, scale: "unit-rows" }],
    model: { family: "linear" },
  };
  const { comparison } = await compare(rows, { recipes: [weak, "svm", "logistic"], folds: 3, threads: 1 });
  expect(comparison.map(({ difference }) => difference?.significant ?? false)).toEqual([true, false, false]);
  expect(comparison[1].metrics).toEqual((await train(rows, { ...svm, folds: 3 })).metrics);
});

describe("tune", async () => {
  const starved = {
    ...(await loadRecipe("multinomial-nb")),
    features: [{ type: "words", select: { method: "chi2", top: 1 } }],
    tunable: { "features.0.select.top": { type: "log-integer", min: 1, max: 40 } },
  };
  const options = { recipe: starved, optimizer: "random", trials: 12, threads: 1 };

  test("starts from the recipe, improves on it, and drops hopeless trials", async () => {
    const { search, recipe, metrics } = await tune(rows, options);
    expect(search.trials[0].point).toEqual({ "features.0.select.top": 1 });
    expect(recipe.features[0].select.top).toBe(search.settings["features.0.select.top"]);
    expect([metrics.accuracy > 0.9, search.trials.some(({ dropped }) => dropped)]).toEqual([true, true]);
  });

  test("never sees the test rows", async () => {
    const testRows = labelledRows(30, 5);
    const losses = async (test) => (await tune(rows, { ...options, test })).tuning;
    expect(await losses(withShuffledLabels(testRows))).toEqual(await losses(testRows));
  });

  test("resumes an interrupted search, and ends with the same file", async () => {
    const [whole, output] = [join(folder, "whole.tm"), join(folder, "resumed.tm")];
    await tune(rows, { ...options, output: whole });
    const interrupt = ({ stage }) => {
      if (stage === "Trial 8") throw new Error("interrupted");
    };
    await expect(tune(rows, { ...options, output, onProgress: interrupt })).rejects.toThrow("interrupted");
    await expect(tune(rows.slice(3), { ...options, output, resume: true })).rejects.toThrow(/have changed/);

    const stages = [];
    await tune(rows, { ...options, output, resume: true, onProgress: ({ stage }) => stages.push(stage) });
    expect(stages[0]).toBe("Trial 8");
    expect([readFileSync(output).equals(readFileSync(whole)), existsSync(`${output}.checkpoints`)]).toEqual([
      true,
      false,
    ]);
  });

  test("a misspelt path fails before any trial", async () => {
    const recipe = { ...starved, tunable: { "model.smoothin": { type: "log", min: 0.1, max: 1 } } };
    await expect(tune(rows, { recipe })).rejects.toThrow(/"smoothin"/);
  });
});
