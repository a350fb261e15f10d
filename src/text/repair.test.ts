import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { PADDING, repair, repairInPlace } from "./repair.ts";

const misread = (text, encoding) => iconv.decode(Buffer.from(text), encoding);

test.each([
  ["It isnâ€™t good", "It isn’t good"],
  ["I donÂ’t like it", "I don’t like it"],
  ["I don\x92t like it", "I don’t like it"],
  ["itÃ¢â‚¬â„¢s bad", "it’s bad"],
  ["â€œfineâ€ he said", "“fine” he said"],
  ["That‚Äôs \uf8ffüíØ true‚Ä¶", "That’s 💯 true…"],
  ["b'isn\\xe2\\x80\\x99t ok\\n\\xf0\\x9f\\x98\\xa1'", "isn’t ok\n😡"],
  ["caf\\xe9 don\\'t", "café don't"],
  ["no <U+0001F44E><U+2764>", "no 👎❤"],
  ["no <ed><a0><bd><ed><b8><a1> <f0><U+009F><U+0098><U+00A1>", "no 😡 😡"],
  ["no \\ud83d\\ude21\\u002c \\U0001F621", "no 😡, 😡"],
  ["isn\\u00e2\\u0080\\u0099t", "isn’t"],
  ["bad:thumbsdown::rage: :-1: :face_with_tears_of_joy:", "bad👎😡 👎 😂"],
])("%s is read as it was meant", (written, meant) => {
  expect(repair(written)).toBe(meant);
  expect(repairInPlace(written)).toHaveLength(written.length);
  expect(repairInPlace(written).replaceAll(PADDING, "").trim()).toBe(meant);
});

test.each(["não é voilà ok", "Świetny, gorąco polecam", "Очень плохо", "很好吃", "خدمة سيئة", "👍🏽 ❤️", "schön"])(
  "%s comes back from Latin-1",
  (text) => expect(repair(misread(text, "latin1"))).toBe(text),
);

test("the letters of every script come back from Mac Roman", () => {
  for (let code = 0x100; code < 0x800; code++) {
    const text = `’${String.fromCharCode(code)}한很😡`;
    expect(repair(new TextDecoder("macintosh").decode(Buffer.from(text)))).toBe(text);
  }
});

test.each([
  "„Spaß“ im CAFÉ… très «cassé…»",
  "IRMÃ” SÅ… NÃO",
  "C:\\new\\readme at 10:100:20 :nothing_known: a:b:c",
  "b'day was fun, wasn't it",
  "√2 ¬ a <e> <U+>",
])("%s is left alone", (text) => expect(repair(text)).toBe(text));

test("a repair in place never moves an offset", () => {
  const parts = [
    "â",
    "€",
    "™",
    "Ã",
    "Â",
    "ô",
    "¿",
    "\x92",
    "\xad",
    "\\x",
    "e2",
    "\\u",
    "\\U00",
    "ffff",
    "<U+",
    "<ed>",
    ">",
  ];
  const mess = fc.string({ unit: fc.constantFrom(...parts, "b'", "'", ":", "rage", "\\n", " ", "\n", "‚Ä", "ð", "Ÿ") });
  fc.assert(
    fc.property(mess, (text) => repairInPlace(text).length === text.length),
    { seed: 1, numRuns: 5000 },
  );
});
