// What the app calls the library's options, on its form and in messages alike.
import { InputError, type OptionWording } from "../base/errors.ts";
import type { Settings } from "../studies/settings.ts";
import type { Problem } from "../studies/views.ts";

export const FIELD_NAMES: Record<keyof Settings, string> & Record<string, string | undefined> = {
  text: "Text",
  time: "Date",
  place: "Place",
  by: "Compare by",
  sheet: "Sheet",
  dateOrder: "Order of dates",
  timeZone: "Time zone",
  model: "Model",
  themes: "Find themes",
  themeCount: "Number of themes",
  where: "Where the column",
  language: "Languages",
  emotions: "Find emotions",
  aspects: "Find what is praised or blamed",
  keywords: "With any of these words",
  exclude: "Without these words",
  since: "From",
  until: "Until",
  reposts: "Keep reposts",
  dedupe: "Count repeated texts once",
  period: "Step of the trend",
  minGroup: "Smallest group",
  format: "Format",
  encoding: "Encoding",
  delimiter: "Separator",
  header: "First row",
  lat: "Latitude",
  lon: "Longitude",
  size: "Posts to label",
  add: "Posts to add",
};

export const VALUE_NAMES: Record<string, Record<string, string> | undefined> = {
  dateOrder: { dmy: "Day first (31/12/2025)", mdy: "Month first (12/31/2025)", ymd: "Year first (25/12/31)" },
  time: { none: "None" },
  place: { none: "None" },
  header: { true: "Names the columns", false: "Is a post" },
  delimiter: { ",": "Comma", ";": "Semicolon", tab: "Tab", "|": "Bar" },
  model: { sentiment: "Quick", accurate: "Accurate", adapted: "Adapted to your labels" },
};

const asField: OptionWording = (name, value) => {
  const shown = value === undefined ? undefined : (VALUE_NAMES[name]?.[String(value)] ?? value);
  return `“${FIELD_NAMES[name] ?? name}${shown === undefined || shown === true ? "" : `: ${shown || "off"}`}”`;
};

export const inAppWords = ({ error, parts }: Problem) => (parts ? new InputError(parts).worded(asField) : error);
