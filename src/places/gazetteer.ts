// The table of place names. scripts/assets/places.ts writes it.
import { readModelFile } from "../base/model-file.ts";
import { packageFile } from "../base/package.ts";
import { hashToken } from "../text/hash.ts";

/** How far a name can be trusted to mean the place. */
export const Trust = {
  /** Only beside a name that confirms it: an everyday word such as "Hope", or a code such as "SA". */
  confirmed: 0,
  /** When it stands alone between commas. */
  alone: 1,
  /** Even inside a sentence. */
  anywhere: 2,
} as const;

export const Level = { country: 0, region: 1, town: 2 } as const;

/** Coordinates are stored in hundredths of a degree. */
export const COORDINATE_SCALE = 100;

/** One entry of each array per meaning of a name, sorted by the name's hash. */
export interface GazetteerFile {
  areas: { country: string; region?: string }[];
  hashes: Int32Array;
  area: Uint16Array;
  level: Uint8Array;
  trust: Uint8Array;
  population: Float32Array;
  lat: Int16Array;
  lon: Int16Array;
}

export interface Meaning {
  country: string;
  region?: string;
  level: number;
  trust: number;
  population: number;
  /** Meaningful for towns only. */
  lat: number;
  lon: number;
}

const ABBREVIATIONS = new Map(Object.entries({ saint: "st", fort: "ft", mount: "mt" }));

/** The words of a name, in lower case and without accents, dots, apostrophes or postcodes. */
export function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/[\u0300-\u036f'’ʼ‘`]|\.(?!\p{L}{2})/gu, "");
  const words =
    plain
      .toLowerCase()
      .replaceAll("&", " and ")
      .match(/[\p{L}\d][\p{L}\p{M}\d]*/gu) ?? [];
  return words.filter((word) => !/\d/.test(word)).map((word) => ABBREVIATIONS.get(word) ?? word);
}

export function nameKey(name: string): string {
  return wordsOf(name).join(" ");
}

/** Codes are kept apart from names, as "IN" and "in" are not alike. */
export function codeKey(code: string): string {
  return `#${code.toLowerCase()}`;
}

let table: GazetteerFile | undefined;

export function meaningsOf(key: string): Meaning[] {
  table ??= readModelFile<GazetteerFile>(packageFile("assets/places.tm"));
  const { hashes, areas, area, level, trust, population, lat, lon } = table;
  const hash = hashToken(key);
  let [at, end] = [0, hashes.length];
  while (at < end) {
    const middle = (at + end) >>> 1;
    if (hashes[middle] < hash) at = middle + 1;
    else end = middle;
  }
  const meanings: Meaning[] = [];
  for (; hashes[at] === hash; at++) {
    meanings.push({
      country: areas[area[at]].country,
      region: areas[area[at]].region,
      level: level[at],
      trust: trust[at],
      population: population[at],
      lat: lat[at] / COORDINATE_SCALE,
      lon: lon[at] / COORDINATE_SCALE,
    });
  }
  return meanings;
}
