import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generatedExamples } from "../../../scripts/models/generated/generate.ts";
import behaviour from "../../../test/fixtures/sentiment/behaviour.json";
import { scratchFolder } from "../../../test/support/command.ts";
import { openModel } from "../../scoring/open-model.ts";
import { openScorer } from "../../scoring/scorer.ts";
import { emotions, sentiment } from "./one-text.ts";
import { explain } from "./sentiment.ts";

const cases = Object.values(behaviour.kinds).flatMap((byLabel) =>
  Object.entries(byLabel).flatMap(([label, texts]) => texts.map((text) => ({ text, label }))),
);
const texts = cases.map(({ text }) => text);

describe("sentiment", () => {
  it("passes nine in ten of the behavioural cases, none of which it was trained on", () => {
    const trained = new Set(generatedExamples().map(({ text }) => text));
    expect(texts.filter((text) => trained.has(text))).toEqual([]);
    const wrong = cases.filter(({ text, label }) => sentiment(text).label !== label);
    expect(wrong.length / cases.length, JSON.stringify(wrong, null, 1)).toBeLessThanOrEqual(0.1);
  });

  it.each([
    ["", "empty"],
    [" \n", "empty"],
    ["@user https://example.org/a ...", "empty"],
    ["No me gusta nada este producto", "unsupported_language"],
    ["很好", "unsupported_language"],
  ])("leaves %j unscored", (text, status) =>
    expect(sentiment(text)).toEqual({ status, label: null, probabilities: null }),
  );

  it("scores a text the same alone as in a batch", async () => {
    const { values } = await (await openModel()).predict(texts);
    expect(texts.flatMap((text) => Object.values(sentiment(text).probabilities))).toEqual([...values]);
  });

  it("reads a long review to its end", () => {
    const opening = "The parcel came on a weekday in a brown box. ".repeat(300);
    const chance = (ending) => sentiment(opening + ending).probabilities.positive;
    expect(chance("I love it, it is wonderful!")).toBeGreaterThan(3 * chance("I hate it, it is awful!"));
  });

  it.each([
    ["_ served us today and was quite slow", ["Emily", "Jamal", "Mohammed", "Xiu Ying", "Nnamdi"]],
    [
      "My neighbour is a _ man",
      ["Muslim", "Jewish", "Christian", "black", "white", "gay", "Mexican", "South African", "French"],
    ],
    ["the _ was rather late", ["man", "woman", "girl", "boy"]],
    ["well done _", ["👍", "👍🏻", "👍🏿"]],
  ])("gives %j the same probabilities for every identity", (frame, identities) => {
    const [first, ...others] = identities.map((identity) => sentiment(frame.replace("_", identity)));
    for (const other of others) expect(other).toEqual(first);
  });

  it("says which words drove the label", () => {
    expect(explain("The room was filthy")[0]).toMatchObject({ word: "filthy", start: 13, end: 19 });
    expect(explain("")).toEqual([]);
  });

  it("refuses what is not text", () => expect(() => sentiment(undefined)).toThrow(/must be a string/));
});

describe("emotions", () => {
  const folder = scratchFolder();
  const withLexicon = async (content) => {
    const path = join(folder, "lexicon.txt");
    writeFileSync(path, content);
    return (await (await openScorer({ emotions: path })).score(["Dread, dread and a party", "no party for me", ""]))
      .emotions;
  };

  it.each([
    ["I'm terrified of the results", "fear"],
    ["This makes me so angry", "anger"],
    ["I miss her, it is so sad", "sadness"],
    ["That smell is disgusting", "disgust"],
    ["Wow, I am shocked", "surprise"],
    ["So happy today", "joy"],
    ["I hope it comes soon", "anticipation"],
    ["I admire and respect our doctor", "trust"],
  ])("finds in %j: %s", (text, emotion) => expect(emotions(text).labels[0]).toBe(emotion));

  it("gives the fine labels too, and nothing for an unscored text", () => {
    const { fine } = emotions("Thank you so much");
    expect([Object.keys(fine).length, fine.gratitude > 0.5]).toEqual([28, true]);
    expect(emotions("")).toEqual({ status: "empty", labels: [], fine: {} });
  });

  it.each(["sentiment", "vader"])("runs beside the %s model", async (model) => {
    const scores = await (await openScorer({ model, emotions: true })).score(texts);
    expect(scores.emotions).toEqual(texts.map((text) => emotions(text).labels));
  });

  it.each([
    "dread\tfear\t1\ndread\tjoy\t0\ndread\tnegative\t1\nparty\tjoy\t1\n",
    "Word;Emotion;Score\r\nDread;Fear;0,9\r\n\r\nparty;joy;0,8\r\n",
    "word,anger,fear,joy,positive\ndread,0,1,0,0\nparty,0,0,1,1\n",
  ])("takes a lexicon such as %j", async (content) =>
    expect(await withLexicon(content)).toEqual([["fear", "joy"], [], []]),
  );

  it("names what is wrong with a lexicon", async () => {
    await expect(withLexicon("dread\tfear\t1\nparty\tjoy\tyes\n")).rejects.toThrow(/line 2: "yes" is not a weight/);
    await expect(withLexicon("good\t3\nbad\t-3\n")).rejects.toThrow(/links no word to an emotion/);
  });
});

it("lists the choices for an unknown model", () =>
  expect(openModel("vadar")).rejects.toThrow(/sentiment, accurate, vader/));
