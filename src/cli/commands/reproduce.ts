import type { Command } from "commander";
import { type ReproduceOptions, reproduce, reproduceSchema } from "../../commands/reproduce.ts";
import { cellsOf } from "../../papers/pages/tables.ts";
import { PAPERS } from "../../papers/paper.ts";
import { addFlags, type Flags } from "../flags.ts";
import { formatTable, print, printJson, tell, withProgress } from "../terminal.ts";

export function define(command: Command): void {
  command.argument("<paper>", PAPERS.join(", "));
  addFlags(command, reproduceSchema).action(async (paper: string, { json, ...options }: Flags<ReproduceOptions>) => {
    const result = await withProgress((onProgress) => reproduce(paper, { ...options, onNote: tell, onProgress }));
    if (json) return printJson(result);
    const [headline] = result.tables;
    const { columns, rows } = cellsOf(headline);
    print(`${headline.title}\n\n${formatTable([columns, ...rows])}\n\nWrote every table and plot to ${result.report}.`);
  });
}
