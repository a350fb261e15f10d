// Which mentions count as one aspect.
import { POLARITIES, type Polarity } from "../base/polarity.ts";
import { remembering } from "../base/remembering.ts";
import { groupKey } from "./group-keys.ts";

const SYNONYMS = `taste|flavor|flavour|tasting|tasted
price|cost|pricing|price tag|price point
delivery|shipping|shipment
staff|employee|personnel|staff member
customer service|customer support|customer care
packaging|package|packing
smell|scent|odor|odour|aroma|fragrance
screen|display
battery|battery life
app|application
ad|advert|advertisement|advertising|commercial
wait|waiting|wait time|waiting time
atmosphere|ambience|ambiance
waiter|waitress|wait staff|waitstaff
size|sizing
color|colour
doctor|gp|physician
teacher|instructor|lecturer|professor
pay|salary|wage|compensation
interface|ui|user interface
login|log in|sign in
sound|audio|sound quality
toilet paper|toiletpaper|toilet roll|loo roll|toilet tissue
hand sanitizer|hand sanitiser|sanitizer|sanitiser
supermarket|grocery store|super market`;

/** The same for a term and its regular plural. It need not be a word. */
function pluralBlind(term: string): string {
  return term
    .replace(/ies$/, "y")
    .replace(/(?<=[^s])s$/, "")
    .replace(/ie$/, "y")
    .replace(/(?<=ch|sh|ss|x|o)e$/, "");
}

const HEADS = new Map(
  SYNONYMS.split("\n").flatMap((line) =>
    line.split("|").map((term, _, [head]) => [pluralBlind(term), pluralBlind(head)] as const),
  ),
);

const spellingOf = (term: string) => groupKey(term).toLowerCase();

/** The same for a term, its plural and its synonyms. */
export const aspectKey = remembering((term: string) => {
  const singular = pluralBlind(spellingOf(term).replace(/[\s-]+/g, " "));
  return HEADS.get(singular) ?? singular;
});

export interface Mention {
  term: string;
  label: string;
}

interface Verdict {
  term: string;
  polarity: number;
  /** It is one word of another of the post's aspects, as "paper" is of "toilet paper". */
  isPart: boolean;
}

/**
 * One verdict for each aspect of a post, however often it is mentioned: an index into `POLARITIES`, by the balance of
 * praise and blame. It is -1 where a trained model gave only labels of its own, such as "conflict".
 */
export function verdictsOn(mentions: readonly Mention[]): Verdict[] {
  const balances = new Map<string, { term: string; balance?: number }>();
  for (const { term, label } of mentions) {
    const aspect = balances.get(aspectKey(term)) ?? { term: spellingOf(term) };
    const polarity = POLARITIES.indexOf(label as Polarity);
    if (polarity >= 0) aspect.balance = (aspect.balance ?? 0) + polarity - 1;
    balances.set(aspectKey(term), aspect);
  }
  const phrases = [...balances.keys()].filter((key) => key.includes(" "));
  return Array.from(balances, ([key, { term, balance }]) => ({
    term,
    isPart: phrases.some((phrase) => phrase.split(" ").includes(key)),
    polarity: balance === undefined ? -1 : Math.sign(balance) + 1,
  }));
}

/** Starts the key under which such parts are counted, until it is known whether they are merged with their phrase. */
export const PART_MARK = "\n";
