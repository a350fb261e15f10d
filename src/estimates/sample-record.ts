// What a sample records of its own drawing, in `tm_sample` and `tm_stratum`. Users' files hold these forms.
import { createHash } from "node:crypto";
import { hashText } from "../findings/strings.ts";
import { DATE_ORDERS, type ReadOptions } from "../io/options.ts";
import type { ScoredBlock } from "../scored/file.ts";

/** The first release recorded only the fingerprint. */
export interface SampleRecord extends Pick<ReadOptions, "time" | "timeZone" | "dateOrder"> {
  fingerprint: string;
  /** The rows of the scored file, and those of them that were scored. */
  rows?: number;
  scored?: number;
  stratify?: string[];
  equal?: boolean;
  top?: number;
  /** A hash of the names of the themes that coders chose from. */
  themes?: number;
}

export function spellRecord({ fingerprint, ...facts }: SampleRecord): string {
  const pairs = Object.entries(facts).flatMap(([name, value]) =>
    [value || []].flat().map((each): [string, string] => [name, String(each)]),
  );
  return `${fingerprint}?${new URLSearchParams(pairs)}`;
}

export function readRecord(cell: string): SampleRecord {
  const [fingerprint, query] = cell.split("?");
  const facts = new URLSearchParams(query);
  const number = (name: string) => Number(facts.get(name)) || undefined;
  return {
    fingerprint,
    rows: number("rows"),
    scored: number("scored"),
    stratify: facts.getAll("stratify"),
    equal: facts.has("equal"),
    top: number("top"),
    themes: number("themes"),
    time: facts.get("time") ?? undefined,
    timeZone: facts.get("timeZone") ?? undefined,
    dateOrder: DATE_ORDERS.find((order) => order === facts.get("dateOrder")),
  };
}

export interface StratumSize {
  /** Its rows in the sample, as it was written. */
  drawn: number;
  /** Its rows in the scored file. */
  size: number;
}

export interface Design {
  strata: Map<string, StratumSize>;
  /** The rows that were scored when it was drawn. */
  scored: number;
}

/** The stratum of rows that stay in a grown sample for their labels, but stand for no others. */
export const NO_STRATUM = "none";

export const spellStratum = (number: number, { drawn, size }: StratumSize) => `s${number}:${drawn}/${size}`;

export function readStratum(cell: string): StratumSize | undefined {
  const [, drawn, size] = /^s\d+:(\d+)\/(\d+)$/.exec(cell) ?? [];
  return drawn ? { drawn: Number(drawn), size: Number(size) } : undefined;
}

export const hashOfThemes = (names: Iterable<string>) => hashText([...names].sort().join("\n"));

/** Escaping apostrophes and line ends differ between formats, and should not change the fingerprint. */
function comparable(text: string): string {
  return (text.startsWith("'") || text.includes("\r") ? text.replace(/^'|\r/g, "") : text).trim();
}

/** Of the texts and the model's labels. Where it is the same, the file is the very one that the sample was drawn from. */
export class Fingerprint {
  private readonly hash = createHash("sha256");

  add(block: ScoredBlock): void {
    const labels = block.labels();
    const spell = (row: number) => (labels[row].length === 1 ? labels[row][0] : labels[row]);
    let lines = "";
    for (const [row, text] of block.texts().entries()) lines += `${hashText(comparable(text))}:${spell(row)};`;
    this.hash.update(lines);
  }

  /** The letters keep a spreadsheet from taking it for a number. */
  finish(): string {
    return `tm1-${this.hash.digest("hex").slice(0, 16)}`;
  }
}
