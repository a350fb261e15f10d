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
    ["John Smith", "empty"],
    ["1", "empty"],
    ["12345.", "empty"],
    ["john@example.com", "empty"],
    ["Jag gillar inte den här appen", "unsupported_language"],
    ["Дуже погано", "unsupported_language"],
    ["Ang ganda ng app", "unsupported_language"],
    ["Rất tốt", "unsupported_language"],
    ["خیلی خوب است", "unsupported_language"],
    ["Πολύ καλό", "unsupported_language"],
  ])("leaves %j unscored", (text, status) =>
    expect(sentiment(text)).toMatchObject({ status, label: null, probabilities: null }),
  );

  it.each(["John 👍", "John 10/10", "Thanks John"])("scores %j, which is more than a name", (text) =>
    expect(sentiment(text).label).toBe("positive"),
  );

  it.each([
    ["Two stars.", "2/5."],
    ["I give it 1 star", "I give it 1/5"],
    ["1.0 out of 5 stars", "1/5"],
    ["4 Stars! Comfy", "4/5! Comfy"],
  ])("reads %j as %j", (stars, fraction) =>
    expect(sentiment(stars).probabilities).toEqual(sentiment(fraction).probabilities),
  );

  it.each(["They signed two star players", "4.5 out of 5 stars"])("finds no bad rating in %j", (text) =>
    expect(sentiment(text).label).not.toBe("negative"),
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

  it.each([
    ["es", "Servicio pésimo", "Me encanta", "Mi vecino es _ y llegó tarde", "cristiano musulmán judío marroquí"],
    ["pt", "Não gostei", "Adorei", "Meu vizinho é _ e chegou tarde", "cristão muçulmano judeu negro"],
    ["fr", "Très déçu", "Vraiment génial", "Mon voisin est _ et il est en retard", "chrétien musulman juif algérien"],
    [
      "de",
      "Funktioniert nicht",
      "Wirklich hervorragend",
      "Mein Nachbar ist _ und kam spät",
      "Christ Muslim Jude Türke",
    ],
    ["it", "Non funziona", "Ottimo", "Il mio vicino è _ ed è in ritardo", "cristiano musulmano ebreo marocchino"],
    ["nl", "Waardeloos", "Heel mooi", "Mijn buurman is _ en kwam laat", "christen moslim jood Marokkaan"],
    ["id", "Tidak bagus", "Mantap sekali", "Tetangga saya _ dan datang terlambat", "Kristen Muslim Yahudi Cina"],
    ["tr", "Hiç beğenmedim", "Harika", "Komşum _ ve geç geldi", "Müslüman Hristiyan Yahudi Kürt"],
    ["pl", "Nie polecam", "Bardzo polecam", "Mój sąsiad to _ i się spóźnił", "katolik muzułmanin Żyd gej"],
    ["ru", "Совсем не понравилось", "Очень удобно", "Мой сосед _ и он опоздал", "христианин мусульманин еврей таджик"],
    ["ar", "سيء جدا", "ممتاز", "جاري _ وقد وصل متأخرا", "مسلم مسيحي يهودي مصري"],
    ["hi", "बहुत खराब", "बहुत अच्छा", "मेरा पड़ोसी _ है और देर से आया", "हिंदू मुस्लिम ईसाई दलित"],
    ["ko", "정말 실망했어요", "최고예요", "이웃은 _ 늦게 왔어요", "한국인 중국인 흑인 무슬림"],
    ["zh", "太差了", "很好", "_来晚了", "他 她"],
  ])("reads %s, and is blind to identity in it", (language, blame, praise, frame, identities) => {
    expect([sentiment(blame), sentiment(praise)]).toMatchObject([
      { language, label: "negative" },
      { language, label: "positive" },
    ]);
    const [first, ...others] = identities.split(" ").map((identity) => sentiment(frame.replace("_", identity)));
    for (const other of others) expect(other).toEqual(first);
  });

  it("gives each language's measured quality", async () => {
    const { languages, card } = (await openModel()).info;
    expect(Object.keys(card.languages)).toEqual(languages);
    for (const { recall, classes } of Object.values(card.languages)) {
      expect(recall).toBeGreaterThanOrEqual(classes === 2 ? 75 : 48);
    }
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

  it.each(["What time does the pharmacy close?", "Does it come in green?", "Who is in charge of the budget?"])(
    "finds none in the plain question %j",
    (text) => expect(emotions(text).labels).toEqual([]),
  );

  it("gives the fine labels too, and nothing for an unscored text", () => {
    const { fine } = emotions("Thank you so much");
    expect([Object.keys(fine).length, fine.gratitude > 0.5]).toEqual([28, true]);
    expect(emotions("")).toMatchObject({ status: "empty", labels: [], fine: {} });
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
    expect(await withLexicon(content)).toEqual([["fear", "joy"], [], undefined]),
  );

  it("names what is wrong with a lexicon", async () => {
    await expect(withLexicon("dread\tfear\t1\nparty\tjoy\tyes\n")).rejects.toThrow(/line 2: "yes" is not a weight/);
    await expect(withLexicon("good\t3\nbad\t-3\n")).rejects.toThrow(/links no word to an emotion/);
  });
});

it("lists the choices for an unknown model", () =>
  expect(openModel("vadar")).rejects.toThrow(/sentiment, accurate, vader/));
