// How classes, keys and groups read in a sentence or on a chart.
import { polarityOf } from "../base/polarity.ts";
import { countryName } from "../places/place.ts";
import { COLUMNS } from "../scored/columns.ts";
import { periodOfGrouping } from "./periods.ts";

const KEY_NAMES: Record<string, string> = {
  [COLUMNS.country]: "country",
  [COLUMNS.region]: "region",
  [COLUMNS.language]: "language",
  [COLUMNS.source]: "file",
  [COLUMNS.themes]: "theme",
};

/** A class as it reads in a sentence: "were negative", but "were labelled “billing”". */
export function described(label: string): string {
  return polarityOf(label) !== undefined && label.length > "neg".length ? label.toLowerCase() : `labelled “${label}”`;
}

export function keyName(key: string): string {
  return periodOfGrouping(key) ?? (Object.hasOwn(KEY_NAMES, key) ? KEY_NAMES[key] : key);
}

export function languageName(code: string): string {
  return (code && new Intl.DisplayNames("en", { type: "language" }).of(code)) || "Unknown";
}

export function groupName(key: string, value: string): string {
  const kind = keyName(key).toLowerCase();
  if (kind === "country" && /^[A-Z]{2}$/.test(value)) return countryName(value);
  if (kind === "language" && /^[a-z]{2}$/.test(value)) return languageName(value);
  return value || "(blank)";
}
