import { plural } from "../../base/wording.ts";
import { measureExtraction, type TermScores } from "../../evaluation/aspects.ts";
import type { AspectText } from "../../models/aspects/contract.ts";
import type { Aspect } from "../../models/contract.ts";
import type { Judged, JudgeOptions } from "../task.ts";

/** A text with a model's answers: the terms it found, and its polarity for each marked term. */
export interface Answered extends AspectText {
  found: Aspect[];
  judged: string[];
}

function inWords({ f1, interval, precision, recall, marked }: TermScores): string {
  const [middle, low, high, ...rest] = [f1, interval.low, interval.high, precision, recall].map((share) =>
    (100 * share).toFixed(1),
  );
  return `F1 ${middle} (${low} to ${high}), precision ${rest[0]}, recall ${rest[1]}, on ${plural(marked, "term")}`;
}

/** `groups` has a number for each text, which its copies share. */
export function judgeAspects(
  answers: Answered[],
  groups: Int32Array,
  classes: string[],
  { seed = 0, note }: JudgeOptions,
): Judged {
  const terms = answers.flatMap(({ text, aspects, judged }, row) =>
    aspects.map(({ term, start, end, label }, at) => ({
      shown: `${text.slice(0, start)}[${term}]${text.slice(end)}`,
      truth: classes.indexOf(label),
      guess: classes.indexOf(judged[at]),
      group: groups[row],
    })),
  );
  const kept = terms.filter(({ truth }) => truth >= 0);
  if (kept.length < terms.length)
    note?.(`Left out of polarity: ${plural(terms.length - kept.length, "term")} labelled "conflict" or not at all.`);
  const column = (key: "truth" | "guess" | "group") => Int32Array.from(kept, (term) => term[key]);
  const [marked, found] = [answers.map(({ aspects }) => aspects), answers.map((text) => text.found)];
  const extraction = measureExtraction(marked, found, classes, seed, groups);
  return {
    truth: { classes, multiLabel: false, labels: column("truth"), groups: column("group") },
    guesses: { labels: column("guess") },
    texts: kept.map(({ shown }) => shown),
    extraction,
    facts: {
      "Finding terms": inWords(extraction.terms),
      "Finding terms with their polarity": inWords(extraction.termsWithPolarity),
      "Figures below": "the polarity of each marked term",
    },
  };
}
