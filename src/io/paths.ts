// A path picks a value inside a row: `user.location`, `geo.coordinates.0`, `referenced_tweets.type=retweeted.text`.
import { isObject, nestsDeeperThan, parseExactly } from "./formats/json/text.ts";
import { MAX_NESTING } from "./limits.ts";

/**
 * Follows the steps of a path. A number indexes a list, or a text such as "51.5 -0.1";
 * `key=value` keeps an object, or the first in a list, only if it has that member.
 */
export function follow(start: unknown, steps: readonly string[]): unknown {
  let value = start;
  for (const step of steps) {
    if (typeof value === "string") value = parseCell(value);
    if (value === undefined || value === null) return undefined;
    if (typeof value === "string") {
      value = /^\d+$/.test(step) ? value.match(/-?\d[\d.]*(e-?\d+)?/g)?.[Number(step)] : undefined;
    } else if (Object.hasOwn(value, step)) {
      value = (value as Record<string, unknown>)[step];
    } else if (step.includes("=")) {
      const [key, wanted] = step.split("=");
      value = [value].flat().find((item) => isObject(item) && String(item[key]) === wanted);
    } else {
      return undefined;
    }
  }
  return value;
}

/** The dotted paths of the plain values in a record, to a depth at which posts keep their fields. */
export function pathsIn(record: Record<string, unknown>, depth = 4): string[] {
  return Object.entries(record).flatMap(([key, value]) =>
    isObject(value) && depth > 1 ? pathsIn(value, depth - 1).map((path) => `${key}.${path}`) : [key],
  );
}

/** A list or object written as JSON, or a list of strings as Python prints it. Any other cell stays text. */
export function parseCell(cell: string): unknown {
  if (!/^\s*[[{]/.test(cell) || nestsDeeperThan(cell, MAX_NESTING)) return cell;
  try {
    return parseExactly(/^\['[^"\\]*'\]$/.test(cell) ? cell.replaceAll("'", '"') : cell);
  } catch {
    return cell;
  }
}
