// Which class each distinct label stands for.

import { InputError, type OptionWording } from "../../base/errors.ts";
import { POLARITIES, readPolarity } from "../../base/polarity.ts";
import { listed } from "../../base/wording.ts";
import { conventionFor, type LabelMap, parseLabelMap } from "./label-map.ts";
import { inClassOrder, isNumeric, labelKey } from "./spelling.ts";

export interface NamingRules {
  labelMap?: LabelMap;
  /** A model's classes, which the labels must then fit. */
  classes?: readonly string[];
  note(message: string): void;
}

/** From each label's key to a name. An empty name drops the label. */
type Names = Map<string, string>;

function renamed(names: Names, rename: (key: string, name: string) => string): Names {
  return new Map([...names].map(([key, name]) => [key, name && rename(labelKey(name), name)]));
}

const keysOf = (names: Names) => [...new Set([...names.values()].filter(Boolean).map(labelKey))];

function applyMap(names: Names, labelMap: LabelMap): Names {
  const nameOf = parseLabelMap(labelMap);
  const keys = keysOf(names);
  if (!keys.some((key) => nameOf(key) !== undefined)) {
    throw new InputError(
      (option) => `${option("labelMap")} names none of the labels, which are ${listed(inClassOrder(names.values()))}.`,
      { option: "labelMap" },
    );
  }
  const left = keys.filter((key) => isNumeric(key) && nameOf(key) === undefined);
  if (left.length > 0 && keys.some((key) => isNumeric(key) && nameOf(key) && !isNumeric(nameOf(key) as string))) {
    throw new InputError(
      (option) => `${option("labelMap")} leaves out ${listed(left)}. Name each, or drop its rows as in "${left[0]}=".`,
      { option: "labelMap" },
    );
  }
  return renamed(names, (key, name) => nameOf(key) ?? name);
}

/** One spelling for each class. "pos" alone might be anything, but beside "neg" it is a polarity. */
function unify(names: Names): Names {
  const keys = keysOf(names);
  const polar = new Set(keys.flatMap((key) => readPolarity(key)?.name ?? [])).size > 1;
  const spellings = new Map([...names.values()].reverse().map((name) => [labelKey(name), name]));
  return renamed(names, (key) => {
    const polarity = polar ? readPolarity(key) : undefined;
    if (polarity) return Number.isInteger(polarity.level) ? polarity.name : key;
    return isNumeric(key) ? key : (spellings.get(key) as string);
  });
}

function fitToClasses(names: Names, classes: readonly string[]): Names {
  const classOf = (key: string) =>
    classes.find((name) => labelKey(name) === key) ??
    classes.find((name) => readPolarity(key) && readPolarity(labelKey(name))?.level === readPolarity(key)?.level) ??
    classes.find((name) => name === readPolarity(key)?.name);
  const strangers = keysOf(names).filter((key) => !classOf(key));
  if (strangers.length === 0) return renamed(names, (key) => classOf(key) as string);

  const convention = classOf(POLARITIES[0]) && classOf(POLARITIES[2]) ? conventionFor(keysOf(names)) : undefined;
  const mapped = convention?.certain ? applyMap(names, convention.map) : undefined;
  if (mapped && keysOf(mapped).every(classOf)) return fitToClasses(mapped, classes);
  const fix = (option: OptionWording) =>
    convention
      ? `Say what the numbers mean, such as ${option("labelMap", classOf(POLARITIES[1]) ? convention.map : convention.map.replace("neutral", ""))}.`
      : `Rename with ${option("labelMap", `${strangers[0]}=${classes[0]}`)}, or drop those rows with ${option("labelMap", `${strangers[0]}=`)}.`;
  throw new InputError(
    (option) =>
      `The model has no class for ${listed(inClassOrder(strangers))}. Its classes are ${listed(classes)}. ${fix(option)}`,
    { code: "ambiguous_input", option: "labelMap" },
  );
}

/** `spellings` gives each label's commonest spelling by its key. Any change beyond spelling is noted as a label map. */
export function nameLabels(spellings: Names, { labelMap, classes, note }: NamingRules): Names {
  const mapped = unify(labelMap ? applyMap(spellings, labelMap) : spellings);
  const names = classes ? fitToClasses(mapped, classes) : mapped;
  const changed = inClassOrder(names.keys()).filter((key) => labelKey(names.get(key) as string) !== key);
  if (changed.length > 0) note(`Labels read by the label map "${changed.map((key) => `${key}=${names.get(key)}`)}".`);
  const convention = !classes && conventionFor(keysOf(names));
  if (convention)
    note(`The classes are numbers. If they are polarities, name them with the label map "${convention.map}".`);
  return names;
}
