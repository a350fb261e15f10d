// Training sentences about other things than meals and laptops.
import type { Random } from "../../../src/math/random.ts";
import type { AspectExample, AspectText } from "../../../src/models/aspects/contract.ts";
import type { Aspect } from "../../../src/models/contract.ts";
import { ASIDES, MENTIONS, OPINIONS, TERMS, WHOLES } from "./wording.ts";

type Side = "positive" | "negative";
/** Plain text, or a term with its label. */
type Piece = string | Pick<Aspect, "term" | "label">;

const DEGREES = ["", "", "", "", "", "very ", "really ", "so ", "quite ", "pretty ", "just ", "absolutely "];
const ARTICLES = ["the ", "the ", "the ", "the ", "the ", "its ", "their ", "my ", ""];
const JOINS = {
  alike: [" and ", ", and ", ", ", "; ", " - "],
  opposed: [
    " but ",
    ", but ",
    " but ",
    ", though ",
    ", although ",
    ", however ",
    " yet ",
    ", ",
    ", ",
    ", ",
    "; ",
    " and ",
    " while ",
  ],
};
const TAILS = [
  " after a week",
  " on the first day",
  " for the money",
  " in my opinion",
  " so far",
  " this time",
  " as well",
];

const opposite = (side: Side): Side => (side === "positive" ? "negative" : "positive");

const inPlural = (deed: string) =>
  deed
    .replace(/^is\b/, "are")
    .replace(/^has\b/, "have")
    .replace(/^(\w+?)(?:(?<=ch|sh|o)e)?s\b/, "$1");

function assemble(pieces: Piece[]): AspectText {
  let text = "";
  const aspects: Aspect[] = [];
  for (const piece of pieces) {
    if (typeof piece !== "string") aspects.push({ ...piece, start: text.length, end: text.length + piece.term.length });
    text += typeof piece === "string" ? piece : piece.term;
  }
  return { text, aspects };
}

/** One opinion, in the form that `style` (from 0 to 1) picks. */
function clause(label: Side, style: number, random: Random): Piece[] {
  const term = { term: random.pick(TERMS), label };
  const article = random.pick(ARTICLES);
  const isPlural = /[^s]s$/.test(term.term);
  const be = random.pick(isPlural ? [" are ", " were "] : [" is ", " was ", " is ", " was ", " seems ", " feels "]);
  const adjective = (side: Side = label) => random.pick(DEGREES) + random.pick(OPINIONS.adjectives[side]);
  const deed = () => [article, term, " ", (isPlural ? inPlural : String)(random.pick(OPINIONS.deeds[label]))];
  const before = () => [`${adjective()} `, term];
  const after = () => [article, term, be, adjective()];
  const forms = [
    after,
    after,
    after,
    deed,
    deed,
    deed,
    before,
    before,
    before,
    () => [random.pick(["it has ", "they have ", "such ", "what ", "we got "]), ...before()],
    () => [...after(), ` and ${adjective()}`],
    () => [
      article,
      term,
      `${be.replace(/seems|feels/, "is").trimEnd()}${random.pick([" not ", "n't ", " not at all ", " never "])}`,
      random.pick(OPINIONS.adjectives[opposite(label)]),
    ],
    () => [article, term, be, random.pick(OPINIONS.nouns[label])],
    () => [`${random.pick(OPINIONS.verdicts[label])} the `, term],
    () => [term, ` ${adjective()}`],
    () => [random.pick(WHOLES), random.pick([` is ${adjective()}`, ` ${random.pick(OPINIONS.deeds[label])}`])],
    () => [`${random.pick(OPINIONS.verdicts[label])} `, random.pick(WHOLES)],
    () => [
      `${random.pick(OPINIONS.verdicts[label])} the `,
      term,
      ...(random.below(2) ? [] : [" and the ", { term: random.pick(TERMS), label }]),
    ],
    () => [article, term, " and ", { term: random.pick(TERMS), label }, " are ", adjective()],
  ];
  return forms[Math.floor(style * forms.length)]();
}

function mention(random: Random): Piece[] {
  const [before, after] = random.pick(MENTIONS).split("_");
  return [before, { term: random.pick(TERMS), label: "neutral" }, after];
}

export function generatedSentence(random: Random): AspectExample {
  const side = random.pick<Side>(["positive", "negative"]);
  const style = random.uniform();
  const pieces = random.below(10) ? clause(side, style, random) : mention(random);
  if (!random.below(5)) pieces.push(random.pick(TAILS));
  if (!random.below(6)) pieces.unshift(random.pick(ASIDES), random.pick([" and ", ", "]));
  if (random.below(3)) {
    const isOpposed = random.below(3) > 0;
    pieces.push(random.pick(isOpposed ? JOINS.opposed : JOINS.alike));
    pieces.push(...clause(isOpposed ? opposite(side) : side, random.below(2) ? random.uniform() : style, random));
  }
  return assemble([...pieces, random.pick([".", ".", "!", ""])]);
}

/** A real sentence with its terms swapped for others, which teaches where terms stand rather than what they are. */
export function withOtherTerms({ text, aspects }: AspectText, random: Random): AspectExample {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end, label } of aspects.toSorted((a, b) => a.start - b.start)) {
    pieces.push(text.slice(at, start), { term: random.pick(TERMS), label });
    at = end;
  }
  return assemble([...pieces, text.slice(at)]);
}
