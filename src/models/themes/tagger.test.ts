import { expect, it } from "vitest";
import { themeTagger } from "./tagger.ts";

const names = ["Delivery", "Price", "Vaccines"];
const tag = themeTagger({ names, keywords: [["parcel", "next day"], ["price", "价格"], ["vaccin*"]], sampled: [] });
const labelOf = (text) => (/lost/.test(text) ? 0 : /good/.test(text) ? 2 : -2);
const sentiment = { predict: async (texts) => ({ labels: Int32Array.from(texts, labelOf) }) };

async function tagged(text, label = 1) {
  const [tags] = await tag(sentiment, [text], Int32Array.of(label));
  return tags.map(({ theme, label }) => `${names[theme]} ${label}`);
}

it("judges each theme by its own passages, the fuller first", async () => {
  expect(await tagged("A good price. They lost my parcel on the way here.")).toEqual(["Delivery 0", "Price 2"]);
  expect(await tagged("The price is really very good but they lost my parcel")).toEqual(["Price 2", "Delivery 0"]);
});

it("keeps the post's label for a theme of the whole post, or of a passage that cannot be scored", async () => {
  expect(await tagged("They lost my parcel")).toEqual(["Delivery 1"]);
  expect(await tagged("Some price. So it goes.")).toEqual(["Price 1"]);
});

it("finds keywords as whole words, phrases and stems, in any case or script", async () => {
  const texts = ["NEXT  day, please", "the next good day", "priceless", "Vaccinated today", "这个价格太高"];
  expect(await Promise.all(texts.map((text) => tagged(text)))).toEqual([
    ["Delivery 1"],
    [],
    [],
    ["Vaccines 1"],
    ["Price 1"],
  ]);
});

it("gives an unscored post no theme", async () => {
  expect(await tagged("They lost my parcel", -1)).toEqual([]);
});
