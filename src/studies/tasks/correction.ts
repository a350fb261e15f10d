import { rm } from "node:fs/promises";
import { type ErrorData, InputError } from "../../base/errors.ts";
import { correctSummary } from "../../commands/correct-summary.ts";
import { writeEstimate } from "../../estimates/estimate.ts";
import type { Estimate } from "../../findings/estimate-format.ts";
import { periodOfGrouping } from "../../findings/periods.ts";
import { countryName } from "../../places/place.ts";
import { describeCoverage } from "../../report/estimate-words.ts";
import { COLUMNS, PREFIX } from "../../scored/columns.ts";
import { writeFindings } from "../../scoring/findings-files.ts";
import { type Analyzed, currentSamples, filesOf, labelCount, problemIn } from "../study.ts";
import type { Corrected } from "../views.ts";
import { writeLabels } from "./labelling.ts";
import { partOn, readingOf, readSummary } from "./stored.ts";

const subjectOf = (by: string[]) => by.map((key) => periodOfGrouping(key) ?? key.replace(PREFIX, "")).join(" and ");
const nameOf = (by: string[], keys: string[]) =>
  keys.map((value, at) => (by[at] === COLUMNS.country ? countryName(value) : value)).join(", ");

function viewOf(estimate: Estimate): Corrected {
  const { overall, model, lacking = [] } = estimate;
  return {
    scored: overall.n,
    labelled: overall.labelled,
    needed: overall.needed,
    accuracy: model.accuracy?.estimate,
    shares: overall.shares.map(({ label, rawShare, corrected }) => ({ label, raw: rawShare, corrected })),
    short: lacking.map(({ by, groups }) => ({
      by: subjectOf(by),
      stratify: by,
      groups: groups.map(({ keys, n, labelled, needed }) => ({ name: nameOf(by, keys), posts: n, labelled, needed })),
    })),
    notes: [describeCoverage(estimate)],
  };
}

/** One table of the overall shares and those of every group. */
function writeShares(path: string, { overall, groupings }: Estimate): Promise<void> {
  const groups = groupings.flatMap(({ by, groups }) =>
    groups.map((group) => ({ ...group, keys: [subjectOf(by), group.keys.join(", ")] })),
  );
  return writeEstimate(path, { by: ["by", "group"], groups: [{ ...overall, keys: ["", "all"] }, ...groups] });
}

/** Labels that cannot be used take their earlier estimate out of the report, and the outcome says why. */
export async function correctShares({ study }: { study: Analyzed }) {
  const { scored, results } = filesOf(study);
  const outcomes: { text: string; corrected?: Corrected; problem?: ErrorData }[] = [];
  let summary = await readSummary(study);
  for (const sample of currentSamples(study)) {
    const { text } = sample;
    const [path, options] = [filesOf(study, sample.number).estimate, readingOf(study, text)];
    const labels = labelCount(sample) ? await writeLabels({ study, sample }) : undefined;
    summary = await correctSummary(summary, scored, { ...options, labels, model: study.results.model.model }).catch(
      (error) => {
        if (!(error instanceof InputError)) throw error;
        outcomes.push({ text, problem: problemIn(study, error) });
        return correctSummary(summary, scored, options);
      },
    );
    const { estimate } = partOn(summary, text);
    await (estimate ? writeShares(path, estimate) : rm(path, { force: true }));
    if (estimate) outcomes.push({ text, corrected: viewOf(estimate) });
  }
  await writeFindings(results, summary);
  return outcomes;
}
