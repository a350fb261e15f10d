// The texts that the teachers label. Short ones cost least and teach most, so long reviews are cut into sentences.
import { readDataSet } from "../data-sets.ts";
import { type Corpus, type Example, fingerprint, repaired, UNLABELLED } from "./corpus.ts";
import type { EverydayRow } from "./everyday.ts";
import { draw } from "./examples.ts";

const LONGEST = 160;
const LONGEST_CLAUSE = 36;
const SENTENCE_END = /(?<=[.!?।؟])\s+|(?<=[。！？])|\n+|<br \/>/;
const CLAUSE_END = /[.!?।؟。！？,;،，、\n]+/;

/** The most texts from each English source. */
const ENGLISH_TEXTS: Record<string, number> = {
  "en/tweeteval-other": 42_000,
  covidsenti: 18_000,
  sentiment140: 18_000,
  "en/play-top-apps": 24_000,
  "en/zomato": 16_000,
  "en/youtube-top": 10_000,
  "en/steam": 8000,
  "en/glassdoor": 7000,
  "amazon-fine-food": 7000,
  "amazon-apps": 5000,
  "en/nhs-survey-1": 5000,
  "en/news-headlines": 6000,
  "en/ratemyprof": 6000,
  cebab: 10_000,
  "en/fin-tweets": 0,
  "en/sentfin": 0,
};
const OTHER_ENGLISH_TEXTS = 4000;
const FOREIGN_TEXTS = { steam: 3000, other: 5000, clauses: 2000 };
/** Their sentences have no labels of their own. */
const REVIEW_SETS = ["cebab", "counterfactual-imdb"];

function partsOf<Row extends Example>(row: Row, boundary: RegExp, longest: number): Row[] {
  const parts = row.text.split(boundary).map((part) => part.trim());
  const fitting = parts.filter((part) => part.length > 1 && part.length <= longest && part !== row.text);
  return fitting.map((text) => ({ ...row, text, label: UNLABELLED }));
}

const sentencesOf = <Row extends Example>(row: Row) => partsOf(row, SENTENCE_END, LONGEST);
const inPieces = <Row extends Example>(row: Row) => (row.text.length <= LONGEST ? [row] : sentencesOf(row));

function distinct<Row extends Example>(rows: Row[]): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ text }) => !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()));
}

/** Leaves out the texts on which a figure is reported. Up to three words, such as "good app", are anybody's. */
export function unreported<Row extends Example>(rows: Row[], { reportedPrints }: Corpus): Row[] {
  return rows.filter(({ text }) => {
    const print = fingerprint(text);
    return print.split(" ").length <= 3 || !reportedPrints.has(print);
  });
}

export function englishTexts(corpus: Corpus, everyday: readonly EverydayRow[]): Example[] {
  const pieces = [
    ...[...corpus.unlabelled, ...everyday.filter(({ language }) => language === "en")].flatMap(inPieces),
    ...corpus.training.filter(({ source }) => REVIEW_SETS.includes(source)).flatMap(sentencesOf),
  ];
  const limitOf = ({ source }: Example) => ENGLISH_TEXTS[source] ?? OTHER_ENGLISH_TEXTS;
  return unreported(
    draw(distinct(pieces), ({ source }) => source, limitOf),
    corpus,
  );
}

/** UMSAB lends the texts of its training part, never its labels. Its Hindi is in Latin letters. */
export function foreignTexts(data: string, corpus: Corpus, everyday: readonly EverydayRow[]): EverydayRow[] {
  const tweets = readDataSet(data, "umsab/train").flatMap(({ text, lang: language = "en" }) =>
    ["en", "hi"].includes(language)
      ? []
      : { text: repaired(text), language, source: `${language}/umsab`, label: UNLABELLED, threeClass: false },
  );
  const rows = everyday.filter(({ language }) => language !== "en");
  const clauses = rows
    .flatMap((row) => partsOf(row, CLAUSE_END, LONGEST_CLAUSE))
    .map((row) => ({ ...row, source: `${row.language}/clauses` }));
  const limitOf = ({ source }: Example) =>
    FOREIGN_TEXTS[source.slice(3) as keyof typeof FOREIGN_TEXTS] ?? FOREIGN_TEXTS.other;
  const pieces = distinct([...tweets, ...rows.flatMap(inPieces), ...clauses]);
  return unreported(
    draw(pieces, ({ source }) => source, limitOf),
    corpus,
  );
}

/** RoBERTa reads four times slower than MiniLM. It gets a sample of everything, and the reviews on which it is far better. */
const FOR_ROBERTA = { sample: 24_000, sources: ["en/zomato", "cebab"] };

export const isForRoberta = ({ source }: Example, row: number) =>
  row < FOR_ROBERTA.sample || FOR_ROBERTA.sources.includes(source);

/** People often disagree about these labels, and a teacher's opinion smooths them. */
export const forSecondOpinion = ({ training }: Corpus) =>
  training.filter(({ source }) => source === "tweeteval-sentiment" || source === "dynasent");
