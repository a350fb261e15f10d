import { formatPercent } from "../../base/wording.ts";
import { formatInterval } from "../../report/evaluation/tables.ts";
import { cellText, type FigureData } from "../../report/kit/figure.ts";
import type { Claim, ResultTable } from "./content.ts";

const BASIS = { approximate: "approximate", quoted: "quoted, not rerun" };

/** What a table's CSV file holds. */
export function dataOf(result: ResultTable): FigureData {
  if (!("claims" in result)) return result;
  return {
    columns: ["name", "measure", "basis", "claimed", "paper_protocol", "honest", "ci_low", "ci_high", "majority"],
    rows: result.claims.map(({ name, measure, basis, claimed, byPaper, honest, majority }) => [
      ...[name, measure, basis ?? "rerun", claimed, byPaper],
      ...[honest?.value, honest?.low, honest?.high, majority],
    ]),
  };
}

function claimCells(claims: Claim[]) {
  const figure = (pick: (claim: Claim) => number | undefined) => (claim: Claim) => {
    const value = pick(claim);
    if (value === undefined) return undefined;
    return claim.plain ? value.toFixed(3) : formatPercent(value);
  };
  const columns = Object.entries({
    Name: ({ name, basis }: Claim) => (basis ? `${name} (${BASIS[basis]})` : name),
    Measure: ({ measure }: Claim) => measure,
    Claimed: figure(({ claimed }) => claimed),
    "Ours, paper's protocol": figure(({ byPaper }) => byPaper),
    "Ours, honest": figure(({ honest }) => honest?.value),
    "95% interval": ({ honest: { low, high } = { value: 0 } }: Claim) =>
      low === undefined || high === undefined ? undefined : formatInterval({ low, high }),
    Majority: figure(({ majority }) => majority),
  }).filter(([, cell]) => claims.some((claim) => cell(claim) !== undefined));
  return {
    columns: columns.map(([name]) => name),
    rows: claims.map((claim) => columns.map(([, cell]) => cell(claim) ?? "–")),
  };
}

/** A table as people read it. A column of claims that none of them fills is left out. */
export function cellsOf(result: ResultTable): { columns: string[]; rows: string[][] } {
  if ("claims" in result) return claimCells(result.claims);
  return { columns: result.columns, rows: result.rows.map((row) => row.map(cellText)) };
}
