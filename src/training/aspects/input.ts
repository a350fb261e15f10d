// Reads texts with marked aspects: a list of them in each row, or a row for each.

import * as z from "zod";
import { InputError } from "../../base/errors.ts";
import { POLARITIES, readPolarity } from "../../base/polarity.ts";
import { plainName } from "../../io/columns/names.ts";
import type { Input } from "../../io/input.ts";
import { inputName } from "../../io/input.ts";
import type { ReadOptions } from "../../io/options.ts";
import { isMissing, type Rows } from "../../io/rows.ts";
import { openTables, type Table } from "../../io/table.ts";
import type { AspectText } from "../../models/aspects/contract.ts";
import type { Aspect } from "../../models/contract.ts";
import { nameOf, ownNames } from "../input.ts";
import { isNoLabel, labelKey } from "../labels/spelling.ts";

/** The usual names of each column, or of each key in a list's entries. */
const NAMES = {
  list: ["aspects", "aspectterms", "tmaspects"],
  term: ["aspectterm", "term", "aspect", "span", "target"],
  start: ["start", "from"],
  end: ["end", "to"],
  label: ["label", "polarity", "sentiment"],
};
const EXAMPLE = '{"text": "Great screen", "aspects": [{"term": "screen", "start": 6, "end": 12, "label": "positive"}]}';
const listSchema = z.array(z.record(z.string(), z.unknown()));

type Entry = Record<string, unknown>;

function named(keys: readonly string[], names: readonly string[]): string | undefined {
  return names.map((name) => keys.find((key) => plainName(key) === name)).find(Boolean);
}

/** Whether a table can only be meant as aspect data. */
export function holdsAspects({ columns, roles }: Table): boolean {
  return Boolean(named(columns, ["aspectterm"]) || (named(columns, NAMES.list) && !roles.label));
}

function field(entry: Entry, name: keyof typeof NAMES): string {
  const value = String(entry[named(Object.keys(entry), NAMES[name]) ?? ""] ?? "").trim();
  return isMissing(value) ? "" : value;
}

function polarityName(label: string): string {
  const key = isNoLabel(label) ? "" : labelKey(label);
  const polarity = readPolarity(key);
  return polarity && Number.isInteger(polarity.level) ? polarity.name : key;
}

/** Other tools count offsets in bytes or code points, so the term decides, and its offset only picks among its uses. */
function locate(text: string, entry: Entry, taken: readonly Aspect[], where: string): Aspect {
  const [start, end] = [field(entry, "start"), field(entry, "end")].map(Number.parseFloat);
  const term = field(entry, "term") || (start >= 0 && end <= text.length ? text.slice(start, end).trim() : "");
  if (!term)
    throw new InputError(`${where}: An aspect has no term, and no start and end in the text. Write ${EXAMPLE}`);
  const label = polarityName(field(entry, "label"));
  if (start >= 0 && text.startsWith(term, start)) return { term, start, end: start + term.length, label };

  const pattern = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const usesOf = (source: string) => [...text.matchAll(new RegExp(source, "gi"))];
  const wholeWords = usesOf(`(?<!\\w)${pattern}(?!\\w)`);
  const cost = ({ index }: RegExpExecArray) =>
    start >= 0 ? Math.abs(index - start) : Number(taken.some((other) => other.start <= index && index < other.end));
  const [use] = (wholeWords.length ? wholeWords : usesOf(pattern)).sort((a, b) => cost(a) - cost(b));
  if (use) return { term: use[0], start: use.index, end: use.index + use[0].length, label };
  throw new InputError(
    `${where}: The term "${term.slice(0, 60)}" is not in its text. Spell each term as the text does.`,
  );
}

function addAspects({ text, aspects }: AspectText, list: unknown, where: string): void {
  const { data: entries } = listSchema.safeParse(list || []);
  if (!entries) throw new InputError(`${where}: The aspects are not a list of terms with labels. Write ${EXAMPLE}`);
  for (const entry of entries) {
    const aspect = locate(text, entry, aspects, where);
    if (!aspects.some(({ start, end }) => start === aspect.start && end === aspect.end)) aspects.push(aspect);
  }
}

/** Each row's list of aspects, in either layout. */
function listReader(table: Table): { listsOf(rows: Rows): unknown[]; rowPerTerm: boolean } {
  const list = named(table.columns, NAMES.list);
  if (list) return { listsOf: (rows) => rows.values(list), rowPerTerm: false };
  if (!named(table.columns, NAMES.term)) {
    throw new InputError(
      `${inputName(table.path)} marks no aspects. Give each row a list, as in ${EXAMPLE}, or give each aspect a row with the columns text, term and label.`,
    );
  }
  table.require("label");
  const listsOf = (rows: Rows) =>
    rows.role("label").map((label, row) => {
      const entry = { ...rows.record(row), label };
      return field(entry, "term") ? [entry] : [];
    });
  return { listsOf, rowPerTerm: true };
}

async function readMarked(input: Input, options: ReadOptions): Promise<AspectText[]> {
  const all: AspectText[] = [];
  for (const table of await openTables(input, { ...options, ...ownNames(input, options) })) {
    table.require("text");
    const { listsOf, rowPerTerm } = listReader(table);
    const byText = new Map<string, AspectText>();
    for await (const rows of table.batches()) {
      const lists = listsOf(rows);
      for (const [row, text] of rows.texts().entries()) {
        const where = `${inputName(table.path)}, line ${rows.line(row)}`;
        const problem = rows.problems.get(row);
        if (problem) throw new InputError(`${where}: ${problem.message}`);
        const known = byText.get(text);
        const marked = known ?? { text, aspects: [] };
        addAspects(marked, lists[row], where);
        if (!known) all.push(marked);
        if (rowPerTerm) byText.set(text, marked);
      }
    }
  }
  return all;
}

export async function readAspects(input: Input, options: ReadOptions) {
  const name = nameOf(input);
  const texts = (await readMarked(input, options)).filter(({ text }) => text.trim());
  const terms = texts.flatMap(({ aspects }) => aspects);
  if (terms.length === 0) throw new InputError(`No aspect is marked in ${name}. Write ${EXAMPLE}`);
  const labels = new Set(terms.map(({ label }) => label));
  const isSigned = labels.has("-1") && [...labels].every((label) => /^(-1|0|1|conflict|)$/.test(label));
  for (const term of isSigned ? terms : [])
    if (term.label) term.label = POLARITIES[Number(term.label) + 1] ?? term.label;
  return { name, texts };
}
