// The ways people write one label.

import { readPolarity } from "../../base/polarity.ts";
import { isMissing } from "../../io/rows.ts";

const NO_LABEL = /^[-–?]?$/;
const RATING = /^([+-]?\d+(?:[.,]\d+)?)(?: ?(?:\/|out of) ?5)?(?: ?(?:stars?|[★⭐*]))?$/u;
const DRAWN_STARS = /^([★⭐]+)☆*$/u;

/** The same for every spelling of a label: " Very_Good" and "very good", or "4.0", "4 stars" and "★★★★☆". */
export function labelKey(label: string): string {
  const key = label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .replace(/\ufe0f/g, "")
    .replace(/^−/, "-")
    .trim()
    .replace(/(?<=\p{L})\.$/u, "");
  const rating = RATING.exec(key)?.[1].replace(",", ".") ?? DRAWN_STARS.exec(key)?.[1].length;
  return rating === undefined ? key : String(Number(rating));
}

export function isNoLabel(label: string): boolean {
  return NO_LABEL.test(label.trim()) || isMissing(label.trim());
}

export function isNumeric(key: string): boolean {
  return /^-?\d+(?:\.\d+)?$/.test(key);
}

/** Polarities and numbers from low to high, so that class positions are distances. Other names by the alphabet. */
export function inClassOrder(names: Iterable<string>): string[] {
  const keyed = [...names].map((name) => {
    const key = labelKey(name);
    return { name, key, level: isNumeric(key) ? Number(key) : (readPolarity(key)?.level ?? Number.NaN) };
  });
  const ordered = keyed.every(({ level }) => !Number.isNaN(level));
  keyed.sort((a, b) => (ordered ? a.level - b.level : a.key < b.key ? -1 : 1));
  return keyed.map(({ name }) => name);
}

/** The labels in a cell that holds a list, written as JSON or as Python prints one. */
export function listIn(cell: string): string[] | undefined {
  const inner = /^\s*\[(.*)\]\s*$/s.exec(cell)?.[1];
  if (inner === undefined) return undefined;
  const items = inner.matchAll(/"((?:[^"\\]|\\.)*)"|'([^']*)'|([^,\s][^,]*)/g);
  return Array.from(items, ([, double, single, bare]) =>
    (double?.replace(/\\(["\\])/g, "$1") ?? single ?? bare).trim(),
  );
}
