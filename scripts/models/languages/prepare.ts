// Gathers each language's words, their vectors and its examples.
import type { Corpus } from "../corpus.ts";
import type { EverydayRow } from "../everyday.ts";
import { targetOf } from "../examples.ts";
import { NAME } from "../identities.ts";
import { foreignTexts, unreported } from "../taught-texts.ts";
import { setOpinion, teacherVectors } from "../teacher-vectors.ts";
import { type Teacher, teacherLogits, wordStates } from "../teaching.ts";
import { wordFrequencies } from "../word-frequencies.ts";
import { languageExamples, lentEnglish } from "./examples.ts";
import { OTHER_LANGUAGES } from "./grammar.ts";
import { localNames } from "./identities.ts";
import { opinionLabels } from "./opinion-words.ts";
import type { Language } from "./students.ts";
import { chooseEnglishWords, chooseWords, nameEvidence } from "./vocabulary.ts";

const COMPONENTS = 128;
/** In Chinese a token is one character, so the dictionary's words are short texts to learn from. */
const CHINESE_WORDS = 8000;

export interface LanguageSources {
  data: string;
  corpus: Corpus;
  everyday: EverydayRow[];
  englishAliases: Map<string, string>;
}

export async function prepareLanguages(
  { data, corpus, everyday, englishAliases }: LanguageSources,
  teacher: Teacher,
): Promise<Language[]> {
  const allTaught = foreignTexts(data, corpus, everyday);
  const logits = await teacherLogits(
    teacher,
    allTaught.map(({ text }) => text),
  );
  const names = await nameEvidence(englishAliases);
  const languages = [];
  for (const code of OTHER_LANGUAGES) {
    const [taught, rated] = [allTaught, everyday].map((rows) => rows.filter(({ language }) => language === code));
    const texts = taught.map(({ text }) => text);
    const { words, knowledge } = chooseWords(code, texts, names);
    const whole = code === "zh" ? [...wordFrequencies(code).keys()].slice(0, CHINESE_WORDS) : words;
    languages.push({ code, texts, words, knowledge, rows: { taught, rated: unreported(rated, corpus), words: whole } });
  }
  const answers = await wordStates(
    teacher,
    languages.flatMap(({ rows }) => rows.words),
  );
  for (const [word, answer] of answers) if (!logits.has(word)) logits.set(word, answer.slice(0, teacher.classCount));

  for (const { code, words, texts, knowledge } of languages) {
    for (const name of localNames(code, words, texts, names, logits)) knowledge.aliases.set(name, NAME);
  }

  const lent = lentEnglish(corpus);
  const all = [
    {
      code: "en",
      examples: lent,
      ...chooseEnglishWords(
        lent.map(({ text }) => text),
        englishAliases,
      ),
    },
    ...languages.map(({ rows, texts, ...language }) => ({
      ...language,
      examples: languageExamples(language.code, rows, logits),
    })),
  ];
  const vectors = await teacherVectors(
    teacher,
    all.map(({ words }) => words),
    COMPONENTS,
  );
  for (const [at, { code }] of all.entries()) {
    for (const [word, label] of opinionLabels(code)) {
      const vector = vectors[at].get(word);
      if (vector) setOpinion(vector, targetOf(label));
    }
  }
  return all.map((one, at) => ({ ...one, knowledge: { ...one.knowledge, vectors: vectors[at] } }));
}
