import { join } from "node:path";
import { listed, plural } from "../base/wording.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import type { TrainingInput } from "../training/input.ts";
import { type LabelOptions, loadData } from "../training/load.ts";
import { checkOutputs, keepNotes, type ReportOptions, writeOutput } from "../training/outputs.ts";
import { openLab } from "./lab.ts";
import type { ResultTable } from "./pages/content.ts";
import { loadPaper } from "./paper.ts";
import { underRarestLabel } from "./rows.ts";

export interface ReproduceOptions extends LabelOptions, Omit<ReportOptions, "report"> {
  data: TrainingInput;
  /** The folder to write. It keeps each finished experiment, so that the same call resumes an interrupted run. */
  output: string;
  /** Fewer rows and smaller models. */
  quick?: boolean;
}

/** Plain JSON. */
export interface Reproduction {
  /** The path of the HTML page. */
  report: string;
  /** The first is the headline. */
  tables: ResultTable[];
  notes: string[];
}

/**
 * Reruns a paper's experiments, and writes its tables and plots as one HTML page and as CSV files.
 *
 * @example
 * const { tables } = await reproduce("ngram-bayes", { data: "tweets.csv", labelWith: "textblob", output: "out" });
 */
export async function reproduce(name: string, options: ReproduceOptions): Promise<Reproduction> {
  const { data: input, output, quick = false, seed = DEFAULT_SEED } = options;
  const paper = await loadPaper(name);
  const report = join(output, "report.html");
  await checkOutputs([report], [input, options.labelWith]);
  const { notes, note } = keepNotes(options);
  const { data: rows, name: source, labelledBy } = await loadData(input, options, note);
  if (rows.targets.multiLabel) note("The papers know one label a row, so here each row counts only under its rarest.");
  const data = rows.targets.multiLabel ? underRarestLabel(rows) : rows;

  const parts = await paper.run(openLab({ data, quick, seed, input, options, note }, join(output, "experiments")));
  const facts = {
    Data: `${source}: ${plural(data.texts.length, "labelled row")}`,
    Classes: listed(data.targets.classes),
    Setting: quick ? "Quick" : "Full",
    Seed: `${seed}`,
  };
  const { reproductionFiles } = await import("./pages/page.ts");
  const files = reproductionFiles({ paper: name, summary: paper.summary, quick, facts, labelledBy, notes, parts });
  await checkOutputs(
    Array.from(files.keys(), (path) => join(output, path)),
    [input],
  );
  for (const [path, content] of files) await writeOutput(join(output, path), content);
  return { report, tables: parts.flatMap(({ tables = [] }) => tables), notes };
}
