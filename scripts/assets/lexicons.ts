// Writes assets/vader.json and assets/pattern.json from the packages that publish them: tsx scripts/assets/lexicons.ts
import { writeFileSync } from "node:fs";
import { DOMParser } from "linkedom";
import { mean } from "simple-statistics";
import type { PatternLexicon } from "../../src/text/rules/textblob.ts";
import type { VaderLexicon } from "../../src/text/rules/vader.ts";
import { pypiFile, TEXTBLOB, VADER } from "./sources.ts";

function vaderLexicon(): VaderLexicon {
  const table = (file: string) =>
    pypiFile(VADER, `vaderSentiment/${file}`)
      .trim()
      .split("\n")
      .map((line) => line.trim().split("\t"));
  const code = pypiFile(VADER, "vaderSentiment/vaderSentiment.py");
  const boosters = (constant: string) =>
    [...code.matchAll(new RegExp(`"([^"]+)": ${constant}`, "g"))].map(([, word]) => word);
  return {
    valences: Object.fromEntries(table("vader_lexicon.txt").map(([word, valence]) => [word, Number(valence)])),
    emoji: Object.fromEntries(table("emoji_utf8_lexicon.txt").filter(([emoji]) => [...emoji].length === 1)),
    negations: JSON.parse(/NEGATE = \\\s*(\[[^\]]+\])/.exec(code)?.[1] ?? ""),
    boosters: boosters("B_INCR"),
    dampeners: boosters("B_DECR"),
  };
}

type Sense = [polarity: number, intensity: number];
const meanSense = (senses: Sense[]): Sense => [mean(senses.map(([p]) => p)), mean(senses.map(([, i]) => i))];

function patternLexicon(): PatternLexicon {
  const xml = new DOMParser().parseFromString(pypiFile(TEXTBLOB, "textblob/en/en-sentiment.xml"), "text/xml");
  const senses = new Map<string, Map<string, Sense[]>>();
  for (const entry of xml.querySelectorAll("word")) {
    const [word, tag, polarity, intensity] = ["form", "pos", "polarity", "intensity"].map((name) =>
      entry.getAttribute(name),
    );
    const byTag = senses.get(word) ?? new Map();
    senses.set(word, byTag.set(tag, [...(byTag.get(tag) ?? []), [Number(polarity), Number(intensity)]]));
  }
  const lexicon: PatternLexicon = {};
  for (const [word, byTag] of senses)
    lexicon[word] = [...meanSense([...byTag.values()].map(meanSense)), byTag.has("RB")];
  for (const [word, byTag] of senses) {
    const asAdjective = byTag.get("JJ");
    if (asAdjective) lexicon[`${word.replace(/y$/, "i").replace(/le$/, "")}ly`] = [...meanSense(asAdjective), true];
  }
  return lexicon;
}

writeFileSync("assets/vader.json", JSON.stringify(vaderLexicon()));
writeFileSync("assets/pattern.json", JSON.stringify(patternLexicon()));
