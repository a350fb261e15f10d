import type { Command } from "commander";
import { cellsOf } from "../../papers/pages/tables.ts";
import { PAPERS } from "../../papers/paper.ts";
import { type ReproduceOptions, reproduce } from "../../papers/reproduce.ts";
import { formatTable, print, printJson, tell, withProgress } from "../terminal.ts";
import { addLabelledInputFlags } from "../training-flags.ts";

export function define(command: Command): void {
  command
    .argument("<paper>", PAPERS.join(", "))
    .requiredOption("--data <input>", "a file or folder of labelled texts")
    .requiredOption("-o, --output <folder>", "where the page and CSV files go; the same command resumes there")
    .option("--quick", "use fewer rows and smaller models")
    .option("--device <device>", "where a network trains, such as cpu or cuda");
  addLabelledInputFlags(command).action(async (paper: string, flags: ReproduceOptions & { json?: boolean }) => {
    const result = await withProgress((onProgress) => reproduce(paper, { ...flags, onNote: tell, onProgress }));
    if (flags.json) return printJson(result);
    const [headline] = result.tables;
    const { columns, rows } = cellsOf(headline);
    print(`${headline.title}\n\n${formatTable([columns, ...rows])}\n\nWrote every table and plot to ${result.report}.`);
  });
}
