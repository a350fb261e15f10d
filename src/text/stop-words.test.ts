import { expect, it } from "vitest";
import { negations, STOP_WORDS, stopWords } from "./stop-words.ts";
import { OTHER_FUNCTION_WORDS } from "./stop-words-by-language.ts";
import { tokenize } from "./tokenize.ts";

it.each(Object.keys(OTHER_FUNCTION_WORDS))("spells the stop words of %s as the tokenizer does", (language) => {
  const words = [...stopWords(language)];
  expect(words.flatMap(tokenize)).toEqual(words);
});

it("keeps each language's words apart", () => {
  const content = (text, language) => tokenize(text).filter((word) => !stopWords(language).has(word));
  expect(content("J'ai perdu mon colis", "fr")).toEqual(["perdu", "colis"]);
  expect(content("Die Lieferung war nicht gut", "de")).toEqual(["lieferung", "gut"]);
  expect([negations("es").has("no"), negations("pt").has("no")]).toEqual([true, false]);
  expect(stopWords("constructor")).toBe(STOP_WORDS);
});
