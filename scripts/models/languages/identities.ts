// The words that a language's model must not tell apart.
import type { Random } from "../../../src/math/random.ts";
import { lean } from "../examples.ts";
import { caseCounts, NAME } from "../identities.ts";
import { IDENTITY_WORDS } from "./identity-words.ts";

/** A name is about as common in English text as in any other. A word of the language is far commoner in its own. */
const MOST_OWN_TO_ENGLISH = 25;
const MOST_LEAN = 0.5;
const RUSSIAN_ADJECTIVE = /(ая|ый|ое|ые|ого|шая|ший)$/;
const PREFIXES: Record<string, string> = { ar: "[وب]?(ال|لل)?" };
const COUNTRIES = `US GB FR DE ES IT PT NL PL RU UA TR CN JP KR IN PK ID BR MX AR VE CO NG SO EG MA DZ SY IQ IR IL PS SA AF RO`;

export const groupsOf = (language: string) => IDENTITY_WORDS[language].groups.split(/\s+/);

export interface NameEvidence {
  /** Words that are names in English text, or that a cased vocabulary lists only with a capital. */
  candidates: ReadonlySet<string>;
  english: Map<string, number>;
}

/** `shares` holds every word known in the language. Where words are single characters, only the pairs apply. */
export function identityAliases(language: string, texts: string[], shares: Map<string, number>, names: NameEvidence) {
  const { endings, same, names: listed = "" } = IDENTITY_WORDS[language];
  const group = new RegExp(`^${PREFIXES[language] ?? ""}(${groupsOf(language).join("|")})(${endings})$`);
  const regions = new Intl.DisplayNames(language, { type: "region" });
  const countries = COUNTRIES.split(" ").map((code) => regions.of(code)?.toLowerCase());
  const counts = caseCounts(texts, 1);
  const isName = (word: string) => {
    const [lower, capitalised] = counts.get(word) ?? [0, 0];
    const isShared = (shares.get(word) ?? 0) < MOST_OWN_TO_ENGLISH * (names.english.get(word) ?? 0);
    if (lower > capitalised / 4) return false;
    // German writes every noun with a capital.
    if (language !== "de" && capitalised >= (names.candidates.has(word) ? 1 : 4)) return true;
    return names.candidates.has(word) && (isShared || (language === "ru" && !RUSSIAN_ADJECTIVE.test(word)));
  };
  const hidden = [...shares.keys()].filter((word) => group.test(word) || countries.includes(word) || isName(word));
  const aliases = new Map(
    [...hidden, ...listed.split(" ")].filter(({ length }) => length > 1).map((word) => [word, NAME]),
  );
  for (const [first, ...others] of same.split("; ").map((list) => list.split(" "))) {
    aliases.delete(first);
    for (const word of others) aliases.set(word, first);
  }
  return aliases;
}

/** Local names, such as "Mehmet". The candidates also hold words that open sentences, so any with an opinion stay. */
export function localNames(
  language: string,
  words: string[],
  texts: string[],
  names: NameEvidence,
  logits: Map<string, Float32Array>,
) {
  const written = new Set(texts.flatMap((text) => text.match(/\p{L}+/gu) ?? []));
  const hasNoOpinion = (word: string) =>
    logits.has(word) && Math.abs(lean(logits.get(word) as Float32Array)) < MOST_LEAN;
  return language === "de"
    ? []
    : words.filter((word) => names.candidates.has(word) && !written.has(word) && hasNoOpinion(word));
}

/** Where a people's name is several tokens, the model is taught to ignore it: it is put anywhere, and changes no label. */
export function withIdentity(text: string, language: string, random: Random): string {
  const clauses = text.split(/(?<=[，。、,.!！ ])/);
  return clauses.toSpliced(random.below(clauses.length), 0, random.pick(groupsOf(language))).join("");
}
