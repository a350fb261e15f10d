import { call, pathOf, type Study } from "./api.ts";
import { Columns } from "./columns.tsx";
import { Downloads } from "./downloads.tsx";
import { Estimate } from "./estimate.tsx";
import { Frame } from "./frame.tsx";
import { useAction, useRefresh, useReply } from "./hooks.ts";
import { Labelling } from "./labelling.tsx";
import { Card, count, linkTo, Problem, type Step, type StepProps, Waiting } from "./parts.tsx";
import { Report } from "./report.tsx";

const STEPS: Record<Step, string> = {
  columns: "Columns",
  report: "Report",
  label: "Label",
  estimate: "Estimate",
  download: "Download",
};
const PAGES = { report: Report, label: Labelling, estimate: Estimate, download: Downloads };

function Progress({ study, onChange }: Omit<StepProps, "results">) {
  const action = useAction();
  const { stage = "Getting ready", done = 0, total } = study.progress ?? {};
  const stop = () => action.run(() => call<Study>("DELETE", pathOf(study, "/analysis")).then(onChange));
  if (study.live && study.stage === "uploaded") return <Waiting>Waiting for the first post in {study.name}…</Waiting>;
  return (
    <Card title="Reading your posts" lead="You can close this page and come back. The work goes on.">
      {total ? <progress key="known" value={done / total} /> : <progress key="unknown" />}
      <p class="muted" role="status">
        {stage}… {total ? `${Math.floor((100 * done) / total)}%` : done > 0 && count(done)}
      </p>
      <Problem message={action.error} />
      <button type="button" onClick={stop}>
        Stop
      </button>
    </Card>
  );
}

export function StudyPage({ id, asked }: { id: string; asked?: string }) {
  const reply = useReply<Study>(pathOf({ id }));
  const { value: study, replace: onChange } = reply;
  const working = study?.stage === "analyzing";
  useRefresh(reply, working ? 400 : study?.live ? 1000 : undefined);
  if (!study) return <Frame>{reply.error ? <Problem message={reply.error} /> : <Waiting>Opening…</Waiting>}</Frame>;

  const { results } = study;
  const underWay = working || (study.live && study.stage === "uploaded");
  const isOpen = (step: string) => step === "columns" || !!results || (step === "report" && underWay);
  const steps = Object.keys(STEPS) as Step[];
  const step = steps.find((name) => name === asked && isOpen(name)) ?? (isOpen("report") ? "report" : "columns");
  const links = steps.map((name) => (
    <a key={name} href={isOpen(name) ? linkTo(study, name) : undefined} aria-current={name === step && "step"}>
      {STEPS[name]}
    </a>
  ));
  const page = () => {
    if (step === "columns") return <Columns study={study} onChange={onChange} />;
    const Page = PAGES[step];
    return results ? <Page {...{ study, results, onChange }} /> : <Progress study={study} onChange={onChange} />;
  };
  return (
    <Frame title={study.name} steps={links} wide={step === "report" && !!results}>
      <Problem message={reply.error ?? (step === "columns" ? undefined : study.error)} />
      {page()}
    </Frame>
  );
}
