import { InputError } from "../../base/errors.ts";
import { plural } from "../../base/wording.ts";
import { inspect } from "../../commands/inspect.ts";
import type { Table } from "../../io/table.ts";
import { withTables } from "../../io/table.ts";
import { locate } from "../../places/locate.ts";
import { tableOptions } from "../../scoring/options.ts";
import type { Reading } from "../settings.ts";
import { filesOf, problemIn, type Study } from "../study.ts";
import { type Preview, problemView } from "../views.ts";
import { readable } from "./readable.ts";

const PREVIEW_LENGTH = 600;

/** A date or place column from which nothing can be read would leave its charts out without a word. */
function warningsOn({ roles, detected: { sample } }: Table): string[] {
  const [places, countries, lats, lons] = (["place", "country", "lat", "lon"] as const).map((role) =>
    sample.role(role),
  );
  const isNumber = (cell: string) => Number.isFinite(Number.parseFloat(cell));
  const isPlaced = (text: string, row: number) =>
    (isNumber(lats[row]) && isNumber(lons[row])) || locate({ text, country: countries[row] });
  const nothing = (what: string, column: string, loss: string) =>
    `No ${what} can be read from “${column}” in the first ${plural(sample.length, "row")}, so there may be no ${loss}.`;
  const place = roles.place ?? roles.country ?? roles.lat;
  return [
    roles.time && sample.times().every(Number.isNaN) && nothing("date", roles.time[0], "trend"),
    place && !places.some(isPlaced) && nothing("place", place[0], "map"),
  ].filter((warning) => typeof warning === "string");
}

export async function preview({ study, reading }: { study: Study; reading: Reading }): Promise<Preview> {
  const { input } = filesOf(study);
  const { by: _, ...options } = tableOptions(reading);
  const { fields, roles, sample, undecided, sheets, sheet } = await inspect(input, options);
  const [lat, lon] = [roles.lat?.[0], roles.lon?.[0]];
  const chosen = { text: roles.text?.[0], time: roles.time?.[0], place: (roles.place ?? roles.country)?.[0] ?? lat };
  const [problem] = undecided.map((data) => problemIn(study, new InputError(data.parts, data)));
  return {
    // A known export's field may be a path that picks from a list.
    columns: [...new Set([...fields, ...Object.values(chosen), lat, lon])].filter((name) => name !== undefined),
    chosen,
    coordinates: lat && lon ? { lat, lon } : undefined,
    rows: sample.map(({ text, time, place }) => ({ text: readable(text.slice(0, PREVIEW_LENGTH)), time, place })),
    sheets: sheets?.filter(({ name, hidden }) => !hidden || name === sheet).map(({ name }) => name),
    sheet,
    undecided: undecided.flatMap(({ option }) => option ?? []),
    problem: problem && problemView(problem),
    warnings: problem
      ? []
      : await withTables(input, options, async ([table]) => table.settleDates().then(() => warningsOn(table))),
  };
}
