// Chooses the columns that play each role: as asked, as a known export has them, by name, or by what they hold.
import { InputError } from "../../base/errors.ts";
import { dateParser, looksLikeDate } from "../dates/parse.ts";
import { KNOWN_EXPORTS, type KnownExport } from "../exports/known.ts";
import { isObject } from "../formats/json/text.ts";
import type { ColumnOptions } from "../options.ts";
import { pathsIn } from "../paths.ts";
import { isMissing, type Rows } from "../rows.ts";
import { plainName, ROLE_NAMES } from "./names.ts";

export type Role =
  | keyof typeof ROLE_NAMES
  /** Scored together with the text. */
  | "title"
  /** The server's time, which the post's own cannot be after. */
  | "latest"
  /** Why an earlier stage left the row out. */
  | "mark"
  /** A row that has none of these paths is no post. */
  | "post"
  /** The id of a post that this row deletes or replaces, or a list of a post's versions. */
  | "withdraws";

/** For each role, its columns or paths. The first that is filled in a row wins. */
export type Roles = Partial<Record<Role, string[]>>;

export interface RoleChoice {
  roles: Roles;
  /** For a role left empty because several columns would suit it. */
  candidates: Roles;
  known?: KnownExport;
}

const COLUMN_FLAGS = ["text", "label", "time", "place", "lat", "lon", "id"] as const;
const MAX_PATHS = 2000;
const ABOUT_AUTHOR = /user|author|account|profile|birth|join|bio\b/i;
const ABOUT_TIME = /date|timestamp|submitted|received|[_ ]at$/i;
const SHOWN_NAMES = 40;

export function listNames(names: readonly string[]): string {
  return names.slice(0, SHOWN_NAMES).join(", ") + (names.length > SHOWN_NAMES ? ", …" : "");
}

/** The columns of the first rows and, inside JSON records, their dotted paths. */
function pathsOf(sample: Rows): string[] {
  const paths = new Set(sample.layout.columns);
  for (let row = 0; sample.layout.syntax === "json" && row < sample.length && paths.size < MAX_PATHS; row++) {
    for (const path of pathsIn(sample.record(row))) paths.add(path);
  }
  return [...paths];
}

/** The column or path that a user means by a name in any case, a position from 1 or a dotted path. */
export function findColumn(sample: Rows, asked: string): string {
  const { columns } = sample.layout;
  const paths = pathsOf(sample);
  const found =
    paths.find((path) => path === asked) ??
    paths.find((path) => path.trim().toLowerCase() === asked.trim().toLowerCase()) ??
    (/^\d+$/.test(asked) ? columns[Number(asked) - 1] : undefined) ??
    paths.find((path) => plainName(path) === (plainName(asked) || undefined));
  if (found !== undefined) return found;
  // A nested field may be too rare to be in the first rows.
  if (columns.some((column) => asked.startsWith(`${column}.`))) return asked;
  throw new InputError(`There is no column "${asked}". Choose from: ${listNames(paths)}.`);
}

export function chooseRoles(sample: Rows, options: ColumnOptions): RoleChoice {
  const paths = pathsOf(sample);
  const present = (path: string) => paths.includes(path) || sample.values(path).some((value) => value !== undefined);
  const known = KNOWN_EXPORTS.find(({ signs }) => signs.some((sign) => sign.every(present)));
  const choice: RoleChoice = { roles: {}, candidates: {}, known };
  const own = paths.filter((path) => !path.startsWith("tm_"));

  for (const role of Object.keys(ROLE_NAMES) as (keyof typeof ROLE_NAMES)[]) {
    const found = known?.roles[role] ? [] : suitable(role, own, sample);
    // Two columns of places complete each other; two of text or time need a choice.
    if (found.length > 1 && ["text", "time", "label"].includes(role)) choice.candidates[role] = found;
    else if (found.length) choice.roles[role] = found;
  }
  const inColumns = (path: string) => sample.layout.columns.some((name) => `${path}.`.startsWith(`${name}.`));
  for (const [role, wanted] of Object.entries(known?.roles ?? {})) {
    const kept = sample.layout.syntax === "csv" ? wanted.filter(inColumns) : wanted;
    if (kept.length) choice.roles[role as Role] = kept;
  }

  for (const role of COLUMN_FLAGS) {
    const asked = options[role];
    if (asked === undefined) continue;
    delete choice.candidates[role];
    if (asked === "none" && !paths.includes(asked)) delete choice.roles[role];
    else choice.roles[role] = [findColumn(sample, asked)];
  }
  if (options.text !== undefined) delete choice.roles.title;
  if (options.time !== undefined) delete choice.roles.latest;
  if (options.place !== undefined) {
    for (const role of ["country", "lat", "lon"] as const) {
      if (role === "country" || options[role] === undefined) delete choice.roles[role];
    }
  }
  return choice;
}

function suitable(role: keyof typeof ROLE_NAMES, paths: string[], sample: Rows): string[] {
  const filled = (path: string) => sample.cells(path).filter((cell) => cell.trim() && !isMissing(cell));
  const fits = (path: string) => {
    if (role === "time") return shareOf(filled(path), isTime) > 0.5;
    if (role === "text")
      return shareOf(filled(path), (cell) => !/^[\d\s.,:/-]+$|^(true|false)$|^\{"/i.test(cell)) > 0.2;
    return !sample.values(path).some((value) => isObject(value));
  };
  const lastName = (path: string) => plainName(path.slice(path.lastIndexOf(".") + 1));
  const mayBeNested = role === "text" || role === "time" || role === "lat" || role === "lon" || role === "place";
  const nested = mayBeNested ? paths.filter((path) => role === "place" || !ABOUT_AUTHOR.test(path)) : [];
  const ranks = [
    ...ROLE_NAMES[role].map((names) => paths.filter((path) => names.includes(plainName(path)))),
    ...ROLE_NAMES[role].map((names) => nested.filter((path) => path.includes(".") && names.includes(lastName(path)))),
  ];
  for (const rank of ranks) {
    const named = rank.filter(fits);
    if (named.length) return role === "text" && named.length > 1 ? wordiest(named, filled) : named;
  }
  if (role === "text") {
    const others = paths.filter((path) => paths.length === 1 || (fits(path) && !ABOUT_AUTHOR.test(path.slice(0, 12))));
    return others.length === 1 && paths.length <= 2 ? others : wordiest(others, filled, 2.5);
  }
  if (role !== "time") return [];
  // A number is a time only under a name that says so.
  const dated = (path: string) =>
    filled(path).length > 0 && shareOf(filled(path), ABOUT_TIME.test(path) ? isTime : looksLikeDate) > 0.8;
  return paths.filter((path) => !ABOUT_AUTHOR.test(path) && dated(path));
}

const parseAnyTime = dateParser("dmy", "UTC");
const isTime = (cell: string) => looksLikeDate(cell) || !Number.isNaN(parseAnyTime(cell));

/** A column with no values contradicts nothing. */
function shareOf(cells: string[], test: (cell: string) => boolean): number {
  return cells.length ? cells.filter(test).length / cells.length : 1;
}

/** The columns with the most words a cell: one if it leads by far. */
function wordiest(paths: string[], filled: (path: string) => string[], fewestWords = 0): string[] {
  const words = paths.map((path) => {
    const cells = filled(path).filter((cell) => !looksLikeDate(cell));
    return cells.reduce((sum, cell) => sum + cell.slice(0, 1000).trim().split(/\s+/).length, 0) / (cells.length || 1);
  });
  const most = Math.max(...words);
  return paths.filter((_, at) => words[at] >= fewestWords && words[at] >= most / 3);
}
