import { formatCount, formatPercent, plural } from "../base/wording.ts";
import { LEAST_TO_ADAPT } from "../studies/limits.ts";
import { call, pathOf, type Study } from "./api.ts";
import { useAction } from "./hooks.ts";
import { Card, Problem, type StepProps, sampleIn } from "./parts.tsx";

function outcomeOf(adaptation: NonNullable<Study["adaptation"]>, { stage, settings }: Study): string {
  const { labels, accuracy, quickAccuracy, significant, inUse } = adaptation;
  const isComing = stage === "analyzing" && settings.model === "adapted";
  const verdict = accuracy > quickAccuracy ? "did better" : accuracy < quickAccuracy ? "did worse" : "did no better";
  return [
    `The adapted model ${verdict}. Tested on ${plural(labels, "label")}, each hidden from it in turn, it agreed with you ${formatPercent(accuracy)} of the time, against ${formatPercent(quickAccuracy)} for the quick model.`,
    !significant && accuracy !== quickAccuracy && "With this many labels, a difference of that size could be chance.",
    inUse
      ? "The report now uses it."
      : isComing
        ? "The report is being made again with it."
        : "The report does not use it.",
    "You can change the model under Columns.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function Adaptation({ study, text, onChange }: StepProps) {
  const action = useAction();
  const labelled = sampleIn({ study, text })?.labelled ?? 0;
  const adapt = () => call<Study>("POST", pathOf(study, "/adaptation", { text })).then(onChange);
  return (
    <Card
      second
      title="Adapt the model to your labels"
      lead="The quick model learns from your labels. If it then does better, it takes the quick model's place in the report. It cannot be judged on posts that it learned from, so the corrected shares then go by your labels alone, and their bands can widen."
    >
      {study.adaptation && <p role="status">{outcomeOf(study.adaptation, study)}</p>}
      <Problem message={action.error} />
      {labelled < LEAST_TO_ADAPT ? (
        <p class="muted">
          That needs {plural(LEAST_TO_ADAPT, "label")}, and you have given {formatCount(labelled)}.
        </p>
      ) : (
        <button type="button" disabled={action.busy || study.stage === "analyzing"} onClick={() => action.run(adapt)}>
          {action.busy ? "Learning…" : study.adaptation ? "Adapt it again" : "Adapt the model"}
        </button>
      )}
    </Card>
  );
}
