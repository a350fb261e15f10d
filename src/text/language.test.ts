import { expect, it } from "vitest";
import { ENGLISH, identify, languageOf } from "./language.ts";
import { scan } from "./scanner.ts";

it.each([
  "Meh.",
  "ok",
  "😂😂",
  "luv u sooo much lol",
  "Dinner with José in São Paulo was a fiasco",
  "That‚Äôs üíØ true",
  "¯\\_(ツ)_/¯ who knows",
])("takes %j for English", (text) => expect(identify(scan(text)) <= ENGLISH).toBe(true));

it.each([
  "No me gusta nada este producto",
  "Das Essen war leider kalt",
  "Je suis très déçu du service",
  "O atendimento foi muito ruim",
  "Il pacco è arrivato rotto",
  "Saya tidak suka makanan ini",
  "Huduma yao ni mbaya sana",
  "Bu ürünü hiç beğenmedim",
  "Ik vind het helemaal niet leuk",
  "Очень плохо",
  "很好",
  "ممتاز",
  "बहुत अच्छा",
  "Tôi rất thích sản phẩm này",
])("does not take %j for English", (text) => expect(identify(scan(text)) <= ENGLISH).toBe(false));

it.each([
  ["Гуд", "ru"],
  ["Ужс", "ru"],
  ["Шик", "ru"],
  ["دوبنق", "ar"],
  ["1점", "ko"],
  ["10점만점10점", "ko"],
  ["The menu said борщик and it was lovely", "en"],
])("goes by the alphabet of a word that it does not list: %j is %s", (text, code) =>
  expect(languageOf(text)).toBe(code),
);
