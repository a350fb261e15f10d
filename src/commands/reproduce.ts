import { join } from "node:path";
import * as z from "zod/mini";
import { checkOptions, option, path, required, toggle } from "../base/options.ts";
import { Replacement } from "../base/whole-file.ts";
import { listed, plural } from "../base/wording.ts";
import { STANDARD_STREAM } from "../io/input.ts";
import { readOptions } from "../io/options.ts";
import { checkOutput, REPORT_PAGE } from "../io/output/overwrite.ts";
import { writeFailure } from "../io/output/target.ts";
import { openLab } from "../papers/lab.ts";
import type { ResultTable } from "../papers/pages/content.ts";
import { loadPaper } from "../papers/paper.ts";
import { underRarestLabel } from "../papers/rows.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { loadData } from "../training/load.ts";
import { inputOption, labelledOptions } from "../training/options.ts";
import { checkOutputs, keepNotes } from "../training/outputs.ts";
import { analyze } from "./analyze.ts";

export const reproduceSchema = z.strictObject({
  data: required(inputOption("a file or folder of labelled texts")),
  output: required(path("folder", "where the page and CSV files go; the same command resumes there", { short: "o" })),
  quick: toggle("use fewer rows and smaller models"),
  set: option(z.record(z.string(), z.unknown()), {
    help: "change a setting of the paper's recipe, such as model.epochs=3; may be repeated",
    expects: "dotted paths with values, such as model.epochs=3",
    typed: "key=value",
    placeholder: "path=value",
  }),
  ...labelledOptions,
  ...readOptions,
});

export type ReproduceOptions = z.infer<typeof reproduceSchema>;

/** Plain JSON. */
export interface Reproduction {
  /** The path of the HTML page. */
  report: string;
  /** The first is the headline. */
  tables: ResultTable[];
  notes: string[];
}

/** On the command line every value is text. One that reads as JSON stands for that. */
function typedValue(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/**
 * Reruns a paper's experiments, and writes its tables and plots as one HTML page and as CSV files.
 *
 * @example
 * const { tables } = await reproduce("ngram-bayes", { data: "tweets.csv", labelWith: "textblob", output: "out" });
 */
export async function reproduce(name: string, given: ReproduceOptions): Promise<Reproduction> {
  const { data: input, output, quick = false, force, set = {}, ...options } = checkOptions(reproduceSchema, given);
  const { seed = DEFAULT_SEED } = options;
  const paper = await loadPaper(name);
  const report = join(output, "report.html");
  await checkOutputs({ report, force }, [input, options.labelWith]);
  const { notes, note } = keepNotes(options);
  const { data: rows, name: source, labelledBy } = await loadData(input, options, note);
  if (rows.targets.multiLabel) note("The papers know one label a row, so here each row counts only under its rarest.");
  const data = rows.targets.multiLabel ? underRarestLabel(rows) : rows;

  const settings = Object.fromEntries(Object.entries(set).map(([path, value]) => [path, typedValue(value)]));
  const reading = Object.fromEntries(Object.entries(options).filter(([name]) => name in readOptions));
  const analyzeWith = (model: string, folder: string) =>
    analyze(input, {
      ...reading,
      model,
      output: folder,
      to: "jsonl",
      emotions: true,
      replace: true,
      threads: options.threads,
    });
  const parts = await paper.run(
    openLab(
      {
        paper: name,
        settings,
        data,
        quick,
        seed,
        analyze: input === STANDARD_STREAM ? undefined : analyzeWith,
        options,
        note,
      },
      join(output, "experiments"),
    ),
  );
  const facts = {
    Data: `${source}: ${plural(data.texts.length, "labelled row")}`,
    Classes: listed(data.targets.classes),
    Setting: quick ? "Quick" : "Full",
    Seed: `${seed}`,
    ...(Object.keys(set).length > 0 && { "Changed settings": JSON.stringify(settings) }),
  };
  const { reproductionFiles } = await import("../papers/pages/page.ts");
  const files = reproductionFiles({ paper: name, summary: paper.summary, quick, facts, labelledBy, notes, parts });
  // The tables beside an earlier page are that run's own.
  const table = { name: "a table", isOwn: () => REPORT_PAGE.isOwn(report, []) };
  await Replacement.run(async (replacement) => {
    for (const [file, content] of files) {
      await checkOutput(join(output, file), table, { force, reads: [input] });
      await replacement.write(join(output, file), content);
    }
  }).catch((error) => Promise.reject(writeFailure(output, error)));
  return { report, tables: parts.flatMap(({ tables = [] }) => tables), notes };
}
