// A table as pandas writes it in JSON: by column, by index, or as lists of cells.
import { isTextName } from "../../columns/names.ts";
import { hasText } from "./pages.ts";
import { isObject, tryParse } from "./text.ts";

type Json = Record<string, unknown>;

export const PANDAS_SPLIT =
  /^\s*\{\s*(?:"index":\s*\[[^\]]*\]\s*,\s*)?"columns":\s*(\[(?:[^"\]]|"(?:[^"\\]|\\.)*")*\])\s*,\s*"(?:index|data)"/;

/** The rows of a whole table in one object, as pandas writes it by column or by index. */
export function rowsOfFrame(frame: unknown): Json[] | undefined {
  const entries = isObject(frame) ? Object.entries(frame) : [];
  const parts = entries.map(([, part]) => part as Json);
  if (!parts.length || !parts.every((part) => typeof part === "object" && part !== null)) return undefined;
  const inner = Object.keys(parts[0]);
  const isIndex = (keys: string[]) => keys.length > 0 && keys.every((key) => /^\d/.test(key));
  const withIndex = (keys: string[], rows: Json[]) =>
    keys.every((key, at) => key === String(at)) ? rows : rows.map((row, at) => ({ index: keys[at], ...row }));
  const outer = entries.map(([key]) => key);
  const alike = parts.every((part) => Object.keys(part).join() === inner.join());
  if (
    parts.every(isObject) &&
    !isIndex(inner) &&
    (isIndex(outer) || (alike && parts.length > 1 && parts.every(hasText)))
  )
    return withIndex(outer, parts);
  if (!alike || !(isIndex(inner) || outer.some((key) => isTextName(key)))) return undefined;
  if (parts.every((part) => Object.values(part).some(isObject)) || (parts.length === 1 && !isIndex(inner)))
    return undefined;
  const rows = inner.map((key) => Object.fromEntries(outer.map((name, column) => [name, parts[column][key]])));
  return withIndex(inner, rows);
}

/** Rows that are lists take their names from pandas' `columns`, from a first row that is a header, or from their place. */
export function namingCells(first: unknown[], opening: string): (record: unknown) => object[] | undefined {
  const declared = tryParse(PANDAS_SPLIT.exec(opening)?.[1] ?? "") as unknown[] | undefined;
  const header = !declared && first.some((cell) => typeof cell === "string" && isTextName(cell)) ? first : undefined;
  const names = declared ?? header ?? [];
  return (record) => {
    if (!Array.isArray(record)) return undefined;
    if (header?.every((name, at) => record[at] === name)) return [];
    return [Object.fromEntries(record.map((cell, at) => [String(names[at] ?? `column_${at + 1}`), cell]))];
  };
}
