import fc from "fast-check";
import { expect, test } from "vitest";
import { aroundMentions } from "./mentions.ts";

const mentionsOf = (post) =>
  Array.from(post.matchAll(/coffee/g), ({ index }) => ({
    term: "coffee",
    start: index,
    end: index + 6,
    label: "negative",
  }));

test("shows only the sentences with a mention", () => {
  const post = "Nice view. The coffee &amp; cake were stale. We sat outside.<br />Cold coffee too. Bye.";
  expect(aroundMentions(post, mentionsOf(post)).text).toBe("… The coffee & cake were stale. … Cold coffee too. …");
});

test("each mention is still marked after tags, entities and garbled characters are gone", () => {
  const piece = fc.constantFrom("coffee ", "It isnâ€™t hot. ", "<br />", "&amp; ", "<b>Tea</b>  ", "Good! ", "😀 ");
  const holds = (pieces) => {
    const post = pieces.join("");
    const { text, mentions } = aroundMentions(post, mentionsOf(post));
    expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(mentionsOf(post).map(({ term }) => term));
    expect(text).not.toMatch(/[<â]|&amp;/);
  };
  fc.assert(fc.property(fc.array(piece), holds), { seed: 1 });
});
