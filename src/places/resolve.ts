// Chooses among the meanings of the names in a text. See docs/places.md.
import { codeKey, Level, type Meaning, meaningsOf, nameKey, Trust } from "./gazetteer.ts";
import { countryOfCode, findMentions, flaggedCountry, hint, type Mention } from "./mentions.ts";
import type { Place } from "./place.ts";

/** A meaning wins only with this many times the people of any other. */
const DOMINANCE = 3;
/** Two towns this close, in degrees, are one place: "Richmond, London". */
const NEARBY = 0.5;
/** After a town, "CA" is California more often than Canada. */
const STATE_CODE_ODDS = 10;
const LARGE_TOWN = 100_000;
const MOST_MENTIONS = 8;
/** "Powell, TN", "Powell TN 37849, USA". In lower case, a code that is also a word proves nothing. */
const TOWN_AND_CODE =
  /^\s*((?:[\p{L}.'’-]+ ){0,2}[\p{L}.'’-]+)(?:, ?(?![Ii]n|[Mm]e|[Oo][rkh]|[Hh]i)([A-Za-z]{2})| (?<=[a-z] )(?!IN|ME|OK|OR|HI|LA)([A-Z]{2}))\.?(?: [\d-]+)?(?:,? (?:USA?|United States))?\s*$/u;

interface Reading {
  meaning: Meaning;
  weight: number;
  /** The mentions that the meaning lies within, its own included. */
  explained: Mention[];
}

/** `country` is one that the row is known to be in. */
export function resolveText(text: string, country?: string): Place | undefined {
  const known = country ? countryNamed(country) : undefined;
  const mentions = findMentions(text).slice(0, MOST_MENTIONS);
  if (known) {
    const state = known.country === "US" ? stateOfUnknownTown(text) : undefined;
    if (state) return state;
    const inside = mentions.map((mention) => ({
      ...mention,
      meanings: mention.meanings.filter(({ country }) => country === known.country),
    }));
    return resolve([...inside, hint(known)]) ?? { country: known.country };
  }
  const flag = flaggedCountry(text);
  if (!flag) return stateOfUnknownTown(text) ?? resolve(mentions);
  const namesNoPlace = mentions.every((mention) => !resolve([mention]));
  return resolve([...mentions, hint(flag)]) ?? (namesNoPlace ? { country: flag.country } : undefined);
}

/** The table lacks small towns. Few but Americans write a town so, and a namesake abroad is then no evidence. */
function stateOfUnknownTown(text: string): Place | undefined {
  const [, town, afterComma, afterSpace] = TOWN_AND_CODE.exec(text) ?? [];
  const code = (afterComma ?? afterSpace)?.toLowerCase();
  // "LA" is also a name.
  const areas = code
    ? [...meaningsOf(codeKey(code)), ...meaningsOf(code).filter(({ trust }) => trust > Trust.confirmed)]
    : [];
  const state = areas.find(({ country, level }) => country === "US" && level === Level.region);
  if (!state) return undefined;
  const liesInArea = (meaning: Meaning) =>
    areas.some(
      (area) => area.country === meaning.country && (area.level === Level.country || area.region === meaning.region),
    );
  const isKnown = findMentions(town).some(({ meanings }) => meanings.some(liesInArea));
  // "London, LA" names two places.
  const isOwnPlace = meaningsOf(nameKey(town)).some(
    ({ level, population, trust }) => trust > Trust.confirmed && (level !== Level.town || population >= LARGE_TOWN),
  );
  return isKnown || isOwnPlace ? undefined : { country: "US", region: state.region };
}

function countryNamed(name: string): Meaning | undefined {
  const key = nameKey(name);
  return countryOfCode(key) ?? meaningsOf(key).find(({ level }) => level === Level.country);
}

function resolve(mentions: Mention[]): Place | undefined {
  const readings = mentions.flatMap((mention) => readingsOf(mention, mentions));
  if (readings.length === 0) return undefined;
  const most = Math.max(...readings.map(({ explained }) => explained.length));
  const [best, ...others] = readings
    .filter(({ explained }) => explained.length === most)
    .sort((a, b) => b.weight - a.weight);
  const rivals = [
    ...others.filter(({ weight }) => weight * DOMINANCE > best.weight).map(({ meaning }) => meaning),
    ...mentions.filter((mention) => !best.explained.includes(mention)).flatMap(separatePlace),
  ];

  const { country, region } = best.meaning;
  if (rivals.some((rival) => rival.country !== country)) return undefined;
  if (rivals.some((rival) => rival.level !== Level.country && rival.region !== region)) return { country };
  // "Madrid" is a region and its main town.
  const town = [best.meaning, ...(region ? rivals : [])].find(({ level }) => level === Level.town);
  return town ? { country, region, lat: town.lat, lon: town.lon } : { country, region };
}

/** "London | New York" names two places. A small town that does not fit the rest is taken for a namesake we lack. */
function separatePlace({ meanings, needs }: Mention): Meaning[] {
  return meanings
    .filter(({ trust, level, population }) => trust >= needs && (level !== Level.town || population >= LARGE_TOWN))
    .sort((a, b) => b.population - a.population)
    .slice(0, 1);
}

function readingsOf(mention: Mention, mentions: Mention[]): Reading[] {
  return mention.meanings.flatMap((meaning) => {
    const explained = [mention];
    let weight = meaning.population;
    for (const other of mentions) {
      const outer = other !== mention && other.meanings.find((outer) => confirms(outer, other, meaning));
      if (!outer) continue;
      explained.push(other);
      if (other.isCode && outer.level === Level.region) weight *= STATE_CODE_ODDS;
    }
    return explained.length > 1 || meaning.trust >= mention.needs ? [{ meaning, weight, explained }] : [];
  });
}

function confirms(outer: Meaning, mention: Mention, inner: Meaning): boolean {
  if (outer.country !== inner.country) return false;
  if (outer.level === Level.town) {
    const isNear = Math.abs(outer.lat - inner.lat) < NEARBY && Math.abs(outer.lon - inner.lon) < NEARBY;
    return inner.level === Level.town && isNear && outer.trust >= mention.needs && outer.population >= inner.population;
  }
  if (outer.level === Level.region && outer.region !== inner.region) return false;
  const isSure = outer.trust >= mention.needs;
  // Two doubtful words prove nothing: "hope in you" is not Hope, Indiana.
  const areBothDoubtful = inner.trust === Trust.confirmed && mention.needs === Trust.anywhere;
  return isSure || (inner.level > outer.level && !areBothDoubtful);
}
