// From a file's texts to the model that gives every row its themes. Found themes are first written as a codebook and
// then applied like any other, so that running again with that codebook gives the same answer.
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import type { OnProgress } from "../base/progress.ts";
import { formatPercent } from "../base/wording.ts";
import { openVectors } from "../encoders/vectors.ts";
import { type Answer, postKey, type ThemeModel } from "../models/themes/model.ts";
import { openModel } from "../scoring/open-model.ts";
import { withProducts } from "../tensor/matrices.ts";
import type { RuntimeOptions } from "../tensor/runtime.ts";
import { languageOf } from "../text/language.ts";
import { readCodebook } from "./codebook.ts";
import { readCorpus } from "./corpus.ts";
import { discoverThemes } from "./discover.ts";
import { BUDGETS, chooseEncoder } from "./encoder.ts";
import { type Match, matchCodes } from "./match.ts";
import type { ThemeOptions } from "./options.ts";
import { type Passage, samplePosts, withinBudget, withPassages } from "./sample.ts";
import { teachWords } from "./teach.ts";
import { MOST_THEMES, type Theme } from "./theme.ts";
import { wordsOf } from "./words.ts";

export interface LearnOptions extends ThemeOptions, RuntimeOptions {
  seed?: number;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

export interface LearnedThemes {
  model: ThemeModel;
  source: "found" | "codebook";
  /** These two follow the model's names. */
  themes: Theme[];
  /** Passages word for word, most typical first. */
  typical: string[][];
  encoder: string;
  /** How many distinct posts the encoder read. */
  sampled: number;
  /** How many of the encoder's answers the fast model also gives, as a share. Absent if the encoder read every post. */
  agreement?: number;
  notes: string[];
}

const TYPICAL = 40;

/** Rows of the same name, as one. */
function mergedByName(codes: readonly Theme[]): Theme[] {
  return [...new Set(codes.map(({ name }) => name))].map((name) => {
    const rows = codes.filter((code) => code.name === name);
    return {
      name,
      description: rows
        .map(({ description }) => description)
        .filter(Boolean)
        .join("; "),
      keywords: rows.flatMap(({ keywords }) => keywords),
      examples: rows.flatMap(({ examples }) => examples),
    };
  });
}

async function complaints(passages: readonly Passage[]): Promise<boolean[]> {
  const model = await openModel();
  const { labels } = await model.predict(passages.map(({ written }) => written));
  return Array.from(labels, (label) => label >= 0 && polarityOf(model.info.classes[label]) === -1);
}

export async function learnThemes(
  batches: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
  options: LearnOptions,
): Promise<LearnedThemes> {
  const { themeCount, seed = 1, threads, device, onProgress, signal } = options;
  const codebook = typeof options.themes === "string" ? await readCodebook(options.themes) : undefined;
  if (themeCount !== undefined && (codebook || themeCount > MOST_THEMES)) {
    const cause = codebook
      ? "is for finding themes, and a codebook lists its own. Leave it out"
      : `may be ${MOST_THEMES} at most`;
    throw new InputError((option) => `${option("themeCount")} ${cause}.`, { option: "themeCount" });
  }
  const begin = (stage: string) => {
    signal?.throwIfAborted();
    onProgress?.({ stage, done: 0 });
  };

  begin("Sampling posts for themes");
  const drawn = await samplePosts(batches, BUDGETS.english, seed);
  const wording = (codebook ?? []).map(({ name, description }) => description || name.replaceAll("_", " ")).join(". ");
  const encoder = chooseEncoder(drawn.posts, wording, options.themeEncoder);
  const sample = withPassages(withinBudget(drawn, encoder.budget));
  const readable = sample.posts.map(encoder.reads);
  const passages = sample.passages.filter(({ post }) => readable[post]);
  let [codes, matches]: [Theme[], Match[][]] = [codebook ?? [], []];
  if (passages.length) {
    const vectors = await openVectors(encoder.name, { precision: "int8", threads, device, onProgress });
    const encode = (texts: readonly string[]) => vectors.ofSentences(texts);
    const counts = new Map<string | null, number>();
    for (const p of sample.posts.filter(encoder.reads)) {
      const l = languageOf(p);
      counts.set(l, (counts.get(l) ?? 0) + 1);
    }
    const languages = [...counts].flatMap(([l, n]) => (l && n > 0.05 * sample.posts.length ? l : []));
    const labels = codes.flatMap(({ name, keywords }) => [name, ...keywords]).map((label) => wordsOf(label));
    const wanted = new Set(labels.flatMap((words) => (words.length === 1 ? words[0].key : [])));
    await withProducts({}, async (products) => {
      const corpus = await readCorpus(passages, { products, encode, languages, wanted });
      begin("Finding themes");
      codes = codebook ?? (await discoverThemes(corpus, await complaints(passages), themeCount, seed));
      if (codes.length) matches = await matchCodes(corpus, codes);
    });
  }

  const themes = mergedByName(codes);
  const names = themes.map(({ name }) => name);
  const themeOf = codes.map(({ name }) => names.indexOf(name));
  const answers = sample.posts.map((): Answer[] => []);
  const members = names.map((): { text: string; similarity: number }[] => []);
  for (const [row, found] of matches.entries()) {
    const { post, place, written } = passages[row];
    for (const { code, similarity } of found) answers[post].push([place, themeOf[code], Number(similarity.toFixed(3))]);
    if (found.length) members[themeOf[found[0].code]].push({ text: written, similarity: found[0].similarity });
  }
  begin("Teaching themes to the fast model");
  const taught = sample.whole || !names.length ? undefined : teachWords(sample.posts, answers, names.length, seed);
  const unread = readable.filter((reads) => !reads).length / readable.length;
  return {
    model: {
      names,
      keywords: themes.map(({ keywords }) => keywords),
      sampled: sample.posts.map((text, post) => [postKey(text), answers[post]]),
      words: taught?.words,
    },
    source: codebook ? "codebook" : "found",
    themes,
    typical: members.map((all) =>
      [...new Set(all.sort((a, b) => b.similarity - a.similarity).map(({ text }) => text))].slice(0, TYPICAL),
    ),
    encoder: encoder.name,
    sampled: sample.posts.length,
    agreement: taught?.agreement,
    notes:
      unread >= 0.005
        ? [`About ${formatPercent(unread, 0)} of the posts are not in English, and were not read for themes.`]
        : [],
  };
}
