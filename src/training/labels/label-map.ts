import { InputError } from "../../base/errors.ts";
import { isNumeric, labelKey } from "./spelling.ts";

/**
 * Renames, merges or drops labels. An empty name drops the rows.
 *
 * @example
 * const stars: LabelMap = "1-2=negative,3=,4-5=positive";
 * const same: LabelMap = { "1-2": "negative", "3": "", "4-5": "positive" };
 */
export type LabelMap = string | Record<string, string>;

const RANGE = /^(-?\d+(?:\.\d+)?) ?(?:-|–|\.\.) ?(-?\d+(?:\.\d+)?)$/;

/** Numbers have no fixed meaning. The `certain` codes are read only one way in practice; the others are only suggested. */
const CONVENTIONS = [
  { codes: [-1, 0, 1], telling: [-1], map: "-1=negative,0=neutral,1=positive", certain: true },
  { codes: [0, 1], telling: [], map: "0=negative,1=positive", certain: false },
  { codes: [1, 2], telling: [], map: "1=negative,2=positive", certain: false },
  { codes: [0, 1, 2], telling: [], map: "0=negative,1=neutral,2=positive", certain: false },
  { codes: [1, 2, 3], telling: [], map: "1=negative,2=neutral,3=positive", certain: false },
  { codes: [0, 2, 4], telling: [0, 4], map: "0=negative,2=neutral,4=positive", certain: true },
  { codes: [1, 2, 3, 4, 5], telling: [5], map: "1-2=negative,3=neutral,4-5=positive", certain: true },
  { codes: [0, 1, 2, 3, 4], telling: [], map: "0-1=negative,2=neutral,3-4=positive", certain: false },
];

/** How these label keys are usually read as polarities, when they are numbers. */
export function conventionFor(keys: readonly string[]): { map: string; certain: boolean } | undefined {
  const numbers = keys.map((key) => (isNumeric(key) ? Number(key) : Number.NaN));
  return CONVENTIONS.find(
    ({ codes, telling }) =>
      numbers.every((code) => codes.includes(code)) && telling.every((code) => numbers.includes(code)),
  );
}

function entriesOf(map: LabelMap): [string, string][] {
  if (typeof map !== "string") return Object.entries(map);
  const entries: [string, string][] = [];
  // In "1,2=negative" both labels take the name.
  let waiting: string[] = [];
  for (const part of map.split(",").filter((part) => part.trim())) {
    const [label, name] = part.split(/=(?=[^=]*$)/);
    waiting.push(label);
    if (name === undefined) continue;
    for (const each of waiting) entries.push([each, name]);
    waiting = [];
  }
  if (waiting.length === 0) return entries;
  throw new InputError(
    (option) => `${option("labelMap")} gives "${waiting[0]}" no name. Write it as 1-2=negative,3=,4-5=positive.`,
    { option: "labelMap" },
  );
}

/** From a label's key to its new name: "" to drop it, or nothing when the map does not speak of it. */
export function parseLabelMap(map: LabelMap): (key: string) => string | undefined {
  const rules = entriesOf(map).map(([label, name]) => {
    const [, low, high] = RANGE.exec(label.trim()) ?? [];
    return { key: labelKey(label), low: Number(low), high: Number(high), name: name.trim() };
  });
  return (key) =>
    (
      rules.find((rule) => rule.key === key) ??
      rules.find(({ low, high }) => isNumeric(key) && Number(key) >= low && Number(key) <= high)
    )?.name;
}
