// The words that the built-in models must not tell apart: names, peoples, faiths and genders.

import { CAPITALISED, WORD } from "../../src/kernel/constants.ts";
import { RESERVED_ROWS, UNKNOWN_ROW } from "../../src/models/families/neural/fast/reader.ts";
import { scan } from "../../src/text/scanner.ts";
import { pypiFile, TEXTBLOB, VADER } from "../assets/sources.ts";

export const NAME = RESERVED_ROWS[UNKNOWN_ROW];

/** Groups that are often written in lower case, or that the rule for proper nouns could miss. */
const GROUPS = `black blacks white whites brown asian asians hispanic hispanics latino latina latinos latinas latinx arab arabs arabic
  indigenous aboriginal native natives caucasian biracial african africans european europeans american americans indian indians
  chinese china japanese korean mexican mexicans polish french german turkish turkey irish english british italian russian roma
  muslim muslims islam islamic jew jews jewish judaism christian christians christianity catholic catholics protestant protestants
  hindu hindus hinduism sikh sikhs buddhist buddhists buddhism atheist atheists agnostic mormon mormons pagan jain sunni shia
  gay gays lesbian lesbians bisexual homosexual homosexuals heterosexual straight queer trans transgender cisgender cis nonbinary
  asexual lgbt lgbtq male males female females immigrant immigrants migrant migrants refugee refugees foreigner foreigners
  deaf autistic trump`;

/** Each line is read as its first word. */
const SAME_MEANING = `he she
  his her him hers
  himself herself
  person man woman guy lady gentleman boy girl gal dude lad lass
  people men women guys ladies gentlemen boys girls gals dudes lads
  parent mother father mom dad mum mommy daddy mummy mama papa
  parents mothers fathers moms dads mums
  child son daughter
  children sons daughters
  sibling brother sister bro sis
  siblings brothers sisters
  spouse husband wife hubby boyfriend girlfriend bf gf fiance fiancee bride groom
  spouses husbands wives boyfriends girlfriends
  relative aunt uncle niece nephew grandma grandpa grandmother grandfather granny grandson granddaughter
  mr mrs ms sir madam
  king queen prince princess
  actor actress
  actors actresses
  waiter waitress
  waiters waitresses
  host hostess
  salesperson salesman saleswoman
  church mosque synagogue temple gurdwara
  priest imam rabbi pastor
  coronavirus covid covid19 corona cov ncov sars mers ebola zika omicron mpox
  🧑 👨 👩 👦 👧 👴 👵 🧓 🧒 🧕 👳 ✝ ☪ ✡ 🕉 ☸`;

const LEAST_SIGHTINGS = 2;
const LEAST_CAPITALISED_SHARE = 0.6;

/** For each word, how often it stands inside a sentence in lower case and with only its first letter a capital. */
export function caseCounts(
  texts: readonly string[],
  leastCapitals = 2,
): Map<string, [lower: number, capitalised: number]> {
  const counts = new Map<string, [number, number]>();
  for (const text of texts) {
    const tokens = scan(text);
    const kinds = tokens.kinds.subarray(0, tokens.count);
    const capitals = kinds.filter((kind) => kind === CAPITALISED).length;
    // Headlines and posts typed without capitals show nothing.
    if (capitals < leastCapitals || capitals * 2 > kinds.filter((kind) => kind === WORD).length) continue;
    for (let token = 1; token < tokens.count; token++) {
      const start = tokens.starts[token];
      if (
        kinds[token] > CAPITALISED ||
        kinds[token - 1] > CAPITALISED ||
        text[start - 1] !== " " ||
        !/\p{Ll}/u.test(text.charAt(start + 1))
      )
        continue;
      const count = counts.get(tokens.spelling(token)) ?? [0, 0];
      count[kinds[token]]++;
      counts.set(tokens.spelling(token), count);
    }
  }
  return counts;
}

/** Words that no dictionary lists and that are mostly written with a capital, wherever in the text they stand. */
function unlistedNames(texts: readonly string[], isListed: (word: string) => boolean): string[] {
  const capitalLead = new Map<string, number>();
  for (const text of texts) {
    for (const written of text.match(/(?<![#@\p{L}'’])\p{L}\p{Ll}+(?![\p{L}'’])/gu) ?? []) {
      const word = written.toLowerCase();
      capitalLead.set(word, (capitalLead.get(word) ?? 0) + (word === written ? -3 : 1));
    }
  }
  return [...capitalLead].filter(([word, lead]) => lead > 1 && !isListed(word)).map(([word]) => word);
}

/** In `reviews` a capital marks a name only inside a sentence: many of them are one misspelt word. */
export function identityAliases(texts: readonly string[], reviews: readonly string[]): Map<string, string> {
  const dictionary = pypiFile(TEXTBLOB, "textblob/en/en-lexicon.txt");
  const commonWords = new Set(dictionary.match(/^[a-z]+(?= )/gm));
  const opinionWords = new Set(pypiFile(VADER, "vaderSentiment/vader_lexicon.txt").match(/^[a-z]+(?=\t)/gm));
  const counts = caseCounts([...texts, ...reviews]);
  const listedNames = (dictionary.match(/^[A-Z][a-z]+(?= (NNP|JJ))/gm) ?? []).map((word) => word.toLowerCase());
  const isName = (word: string) => {
    const [lower, capitalised] = counts.get(word) ?? [0, 0];
    if (opinionWords.has(word)) return false;
    if (lower + capitalised < LEAST_SIGHTINGS) return !commonWords.has(word) && lower === 0;
    if (commonWords.has(word) && capitalised < 4 * LEAST_SIGHTINGS) return false;
    return capitalised / (lower + capitalised) >= (commonWords.has(word) ? LEAST_CAPITALISED_SHARE : 0.5);
  };
  const seen = new Set(texts.flatMap((text) => text.toLowerCase().match(/[a-z]+/g) ?? []));
  const repeated = [...counts].filter(([, [lower, capitalised]]) => lower + capitalised >= LEAST_SIGHTINGS);
  const names = [...repeated.map(([word]) => word), ...listedNames.filter((word) => seen.has(word))].filter(isName);
  names.push(...unlistedNames(texts, (word) => commonWords.has(word) || opinionWords.has(word)));
  const letters = Array.from({ length: 26 }, (_, letter) => String.fromCodePoint(0x1f1e6 + letter));
  const aliases = new Map(
    [...names, ...GROUPS.split(/\s+/), ...letters.flatMap((a) => letters.map((b) => a + b))].map((word) => [
      word,
      NAME,
    ]),
  );
  for (const line of SAME_MEANING.split("\n")) {
    const [first, ...others] = line.trim().split(" ");
    aliases.delete(first);
    for (const word of others) aliases.set(word, first);
  }
  return aliases;
}
