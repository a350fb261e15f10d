// Which stratum each combination of the keys' values belongs to.
import { InputError } from "../base/errors.ts";
import { compareText } from "../findings/strings.ts";
import { combination } from "./keys.ts";

const MOST_COMBINATIONS = 200_000;

/** Counts the rows of each combination, in order of first use. */
export class Combinations {
  private readonly found = new Map<string, { values: string[]; rows: number }>();

  add(keys: string[][], row: number): void {
    const key = combination(keys, row);
    const known = this.found.get(key);
    if (known) known.rows++;
    else this.found.set(key, { values: keys.map((values) => values[row]), rows: 1 });
    if (this.found.size <= MOST_COMBINATIONS) return;
    throw new InputError(
      (option) => `${option("stratify")} makes over ${MOST_COMBINATIONS} groups. Choose coarser ones.`,
      { code: "over_limit", option: "stratify" },
    );
  }

  /**
   * Each stratum's rows and combinations. A key keeps as many of its commonest values as `limits` says, and the
   * combinations that hold any other share one stratum, unless they differ in a key past the limits.
   */
  strata(limits: (number | undefined)[]): { rows: number; keys: string[] }[] {
    const kept = limits.map((limit, key) => (limit === undefined ? undefined : this.commonest(key, limit)));
    const strata = new Map<string, { rows: number; keys: string[] }>();
    for (const [key, { values, rows }] of this.found) {
      const name = values.every((value, at) => kept[at]?.has(value) ?? true)
        ? `own ${key}`
        : `rest ${values.slice(limits.length)}`;
      const stratum = strata.get(name) ?? { rows: 0, keys: [] };
      stratum.rows += rows;
      stratum.keys.push(key);
      strata.set(name, stratum);
    }
    return [...strata.values()];
  }

  /** An empty value, such as an unknown country, is never among them. */
  private commonest(key: number, limit: number): Set<string> {
    const totals = new Map<string, number>();
    for (const { values, rows } of this.found.values()) {
      if (values[key]) totals.set(values[key], (totals.get(values[key]) ?? 0) + rows);
    }
    const ranked = [...totals].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
    return new Set(ranked.slice(0, limit).map(([value]) => value));
  }
}
