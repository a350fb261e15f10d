import { useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../base/wording.ts";
import { call, pathOf, type Study } from "./api.ts";
import { Columns } from "./columns.tsx";
import { Downloads } from "./downloads.tsx";
import { Estimate } from "./estimate.tsx";
import { Frame } from "./frame.tsx";
import { useAction, useReply } from "./hooks.ts";
import { inAppWords } from "./option-names.ts";
import { Card, Field, linkTo, Problem, type Step, type StepProps, Waiting } from "./parts.tsx";
import { Report } from "./report.tsx";
import { Labelling } from "./sample.tsx";
import { Themes } from "./themes.tsx";

const STEPS: Record<Step, string> = {
  columns: "Columns",
  report: "Report",
  themes: "Themes",
  label: "Label",
  estimate: "Estimate",
  download: "Download",
};
const PAGES = { report: Report, themes: Themes, label: Labelling, estimate: Estimate, download: Downloads };

type PageProps = Pick<StepProps, "study" | "onChange">;

function Progress({ study, onChange }: PageProps) {
  const action = useAction();
  const { stage = "Getting ready", done = 0, total } = study.progress ?? {};
  const stop = () => action.run(() => call<Study>("DELETE", pathOf(study, "/analysis")).then(onChange));
  if (study.stage === "uploaded") return <Waiting>Waiting for the first post in {study.name}…</Waiting>;
  // A stage that names its unit, as a download does, is told in that unit.
  const part = (whole: number) =>
    stage.endsWith(")") ? `${formatCount(done)} of ${formatCount(whole)}` : `${Math.floor((100 * done) / whole)}%`;
  const kept = study.results ? " If you stop it, the earlier report stays." : "";
  return (
    <Card title="Reading your posts" lead={`You can close this page and come back. The work goes on.${kept}`}>
      <progress key={Boolean(total)} aria-label={stage} {...(total && { value: done / total })} />
      <p class="muted" role="status">
        {stage}… {total ? part(total) : done > 0 && formatCount(done)}
      </p>
      <Problem message={action.error} />
      {!study.live && (
        <button type="button" onClick={stop}>
          Stop
        </button>
      )}
    </Card>
  );
}

function StepPage({ step, study, onChange }: PageProps & { step: Step }) {
  const [asked, setAsked] = useState<string>();
  const { results } = study;
  if (step === "columns") return <Columns study={study} onChange={onChange} />;
  if (!results || showsProgress(study, step)) return <Progress study={study} onChange={onChange} />;
  const texts = results.texts.map(({ column }) => column);
  const text = texts.find((column) => column === asked) ?? texts[0];
  const Page = PAGES[step];
  return (
    <>
      <Problem
        message={
          study.problem && `The last analysis failed, so these are the results before it. ${inAppWords(study.problem)}`
        }
      />
      {study.stage === "analyzing" && step === "estimate" && (
        <p class="muted" role="status">
          A new analysis is under way. These figures go by the earlier one until it ends.
        </p>
      )}
      {texts.length > 1 && step !== "report" && (
        <div class="question">
          <Field name="Text column">
            <select value={text} onChange={(event) => setAsked(event.currentTarget.value)}>
              {texts.map((column) => (
                <option key={column}>{column}</option>
              ))}
            </select>
          </Field>
        </div>
      )}
      <Page key={text} {...{ study, results, text, onChange }} />
    </>
  );
}

/** A followed file's last report stays up meanwhile, and the labels never have to wait. */
const showsProgress = (study: Study, step: Step) =>
  !study.results || (study.stage === "analyzing" && !study.live && step !== "label" && step !== "estimate");

function isOpen(study: Study, step: Step): boolean {
  const underWay = !study.problem && (study.stage === "analyzing" || study.live);
  return step === "columns" || Boolean(study.results) || underWay;
}

export function StudyPage({ id, asked }: { id: string; asked?: string }) {
  const refreshMs = ({ stage }: Study) => (stage === "analyzing" ? 400 : 1500);
  const { value: study, error, replace } = useReply<Study>(pathOf({ id }), { refreshMs });
  const steps = (Object.keys(STEPS) as Step[]).filter((name) => name !== "themes" || study?.results?.settings.themes);
  const step =
    study &&
    ([...steps.filter((name) => name === asked), "report", "columns"] as Step[]).find((name) => isOpen(study, name));
  // The address names the step, so that a change of stage cannot take a form away from under its user.
  useLayoutEffect(() => {
    if (step && step !== asked) location.replace(linkTo({ id }, step));
  }, [step, asked]);
  useLayoutEffect(() => document.querySelector("main")?.focus({ preventScroll: true }), [step]);
  const failure = (
    <Problem message={error?.message}>{error?.status === 404 && <a href="#/">See all your files</a>}</Problem>
  );
  if (!study || !step || error?.status === 404) return <Frame>{error ? failure : <Waiting>Opening…</Waiting>}</Frame>;

  const links = steps.map((name) => (
    <a
      key={name}
      href={isOpen(study, name) ? linkTo(study, name) : undefined}
      aria-disabled={!isOpen(study, name)}
      aria-current={name === step && "step"}
    >
      {STEPS[name]}
    </a>
  ));
  const title = [study.name, study.results?.sheet].filter(Boolean).join(" · ");
  return (
    <Frame title={title} steps={links} wide={step === "report" && !showsProgress(study, step)}>
      {failure}
      <StepPage step={step} study={study} onChange={replace} />
    </Frame>
  );
}
