import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hashToken } from "./hash.ts";
import { scan } from "./scanner.ts";
import { tokenizeAll } from "./token-rows.ts";
import { tokenize, tokenKind } from "./tokenize.ts";

const FRAGMENTS = [
  "a",
  "Good",
  "n't",
  "’s",
  " ",
  "#",
  "@",
  "ooo",
  "1",
  ".",
  ":",
  ")",
  "&amp;",
  "&#39;",
  "<br>",
  "http",
  "://",
  "😂",
  "🏽",
  "\u200d",
  "\u0301",
  "🇺",
  "𝐛",
  "好",
  "ม่",
  "_",
  "-",
  "\ud83d",
  "\u00ad",
  "İ",
  "ß",
  "ﷺ",
  "\u0344",
];
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 40 }),
);

describe("tokenize", () => {
  it.each([
    ["contractions", "I don't, can’t and WON`T; it's", "i do not , can not and will not ; it 's"],
    ["other apostrophes", "'l'homme'", "l homme"],
    ["stretched words", "soooo goooood, looove holaaaa 1000", "so good , love hola 1000"],
    [
      "hashtags",
      "#WorstDayEver #neveragain #stay_home #COVID19 #felicidad",
      "worst day ever never again stay home covid 19 felicidad",
    ],
    ["emoji", "😂😂👍🏽❤️🤦‍♀️ok🇰🇪🇬🇧", "😂 😂 👍 ❤ 🤦 ok 🇰🇪 🇬🇧"],
    ["emoticons", "ok :-))) no:( ;) :D -_- <3 </3", "ok :) no :( ;) :d -_- <3 </3"],
    ["punctuation that is no face", "(see 3:30) note:dogs", "( see 3:30 ) note : dogs"],
    [
      "entities and tags",
      "won&#39;t &lt;3 caf&eacute; a&amp;amp;b<br />c &bogus;",
      "will not <3 café a & b c & bogus ;",
    ],
    ["links and mentions", "@a_b see https://x.org/a?b=1 www.x.org @me.bsky.social", "<user> see <link> <link> <user>"],
    ["a mention before a sentence", "thanks @sam.Great job", "thanks <user> . great job"],
    ["numbers", "10/10, 3.5 top-notch", "10/10 , 3.5 top notch"],
    ["runs of marks", "what?!!! well...", "what ? ! well …"],
    ["styled letters and loose accents", "𝐁𝐨𝐥𝐝 ＷＩＤＥ cafe\u0301", "bold wide café"],
    ["half-width katakana with its voicing marks", "ﾊﾞｸﾞ ﾎﾟｲ", "バ グ ポ イ"],
    ["other scripts", "Привет पसंद 很好。ไม่ดี", "привет पसंद 很 好 . ไ ม่ ดี"],
  ])("reads %s", (_, text, tokens) => {
    expect(tokenize(text).join(" ")).toBe(tokens);
  });

  it("names each token's kind", () => {
    const kinds = ["mention", "word", "word", "number", "word", "emoji", "emoticon", "punctuation", "link"];
    expect(tokenize("@a it's 2.5 5g 😂 :) ! http://a.b").map(tokenKind)).toEqual(kinds);
  });

  it("points at the text as it was written", () => {
    const text = "Fish &amp; chips weren’t 👍🏽";
    const { count, starts, ends } = scan(text);
    const written = Array.from({ length: count }, (_, token) => text.slice(starts[token], ends[token]));
    expect(written).toEqual(["Fish", "&amp;", "chips", "were", "n’t", "👍🏽"]);
  });

  it("gives ordered, non-empty tokens whose hashes match their spelling, for any text", () => {
    const check = (text) => {
      const tokens = scan(text);
      for (let token = 0; token < tokens.count; token++) {
        expect(tokens.spelling(token)).not.toBe("");
        expect(tokens.hashes[token]).toBe(hashToken(tokens.spelling(token)));
        expect(tokens.starts[token]).toBeGreaterThanOrEqual(token ? tokens.ends[token - 1] : 0);
        expect(tokens.ends[token]).toBeGreaterThan(tokens.starts[token]);
        expect(tokens.ends[token]).toBeLessThanOrEqual(text.length);
      }
    };
    fc.assert(fc.property(anyText, check), { seed: 1, numRuns: 600 });
  });

  it("numbers tokens without changing them", () => {
    const texts = [...fc.sample(anyText, { seed: 1, numRuns: 600 }), "costarring liquid"];
    const { vocabulary, offsets, ids } = tokenizeAll(texts);
    const spelled = texts.map((_, row) =>
      [...ids.subarray(offsets[row], offsets[row + 1])].map((id) => vocabulary[id]),
    );
    expect(spelled).toEqual(texts.map(tokenize));
    expect(new Set(vocabulary).size).toBe(vocabulary.length);
  });

  // At this length, work that grew with the square of the text would outlast the test's time limit.
  it.each(FRAGMENTS.concat("#a", "#aB", "a'", "<a b=", ":)a", "@a.", "1.", "a\u0301"))(
    "reads to the end of %j repeated",
    (fragment) => {
      expect(tokenize(`${fragment.repeat(40_000)} end`).at(-1)).toBe("end");
    },
  );
});
