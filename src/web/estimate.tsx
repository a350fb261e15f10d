import { useEffect } from "preact/hooks";
import { pathOf } from "./api.ts";
import { useReply } from "./hooks.ts";
import { Card, capitalized, colorOf, count, linkTo, Problem, percent, type StepProps, Waiting } from "./parts.tsx";

interface Share {
  label: string;
  raw: number;
  corrected?: { estimate: number; low: number; high: number };
}

interface Corrected {
  labelled: number;
  accuracy?: number;
  shares: Share[];
  notes: string[];
}

function ShareRow({ share: { label, raw, corrected }, color, scale }: { share: Share; color?: string; scale: number }) {
  const along = (share: number) => percent(share / scale);
  return (
    <li style={{ "--tone": color }}>
      <b>{capitalized(label)}</b>
      <strong>{corrected ? percent(corrected.estimate) : "–"}</strong>
      <div class="track" aria-hidden="true">
        {corrected && (
          <i class="interval" style={{ left: along(corrected.low), width: along(corrected.high - corrected.low) }} />
        )}
        <i class="raw" style={{ left: along(raw) }} />
        {corrected && <i class="point" style={{ left: along(corrected.estimate) }} />}
      </div>
      <small>
        {corrected ? `${percent(corrected.low)} to ${percent(corrected.high)}` : "Too few labels"} · the model alone
        said {percent(raw)}
      </small>
    </li>
  );
}

function CorrectedShares({ study, results, onChange }: StepProps) {
  const { value, error } = useReply<Corrected>(pathOf(study, "/estimate"), "POST");
  useEffect(() => {
    if (value) onChange({ ...study, results: { ...results, estimated: true } });
  }, [value]);
  const goOn = <a href={linkTo(study, "label")}>Go to the sample</a>;
  if (!value) return error ? <Problem message={error}>{goOn}</Problem> : <Waiting>Correcting the shares…</Waiting>;

  const { labelled, accuracy, shares, notes } = value;
  if (shares.every((share) => !share.corrected)) {
    return (
      <Card title="Keep labelling" lead={`${notes[0]} You have given ${count(labelled)}.`}>
        <a class="button primary" href={linkTo(study, "label")}>
          Back to the sample
        </a>
      </Card>
    );
  }
  const largest = Math.max(...shares.flatMap(({ raw, corrected }) => [raw, corrected?.high ?? 0]));
  const scale = Math.min(1, (Math.floor(largest * 10) + 1) / 10);
  const agreed = accuracy === undefined ? "" : ` The model agreed with you on ${percent(accuracy)} of them.`;
  return (
    <Card
      title="Corrected shares"
      lead={`Of all ${count(results.scored)} scored posts, going by your ${count(labelled)} labels.${agreed}`}
    >
      <ul class="shares">
        {shares.map((share) => (
          <ShareRow key={share.label} share={share} color={colorOf(results, share.label)} scale={scale} />
        ))}
      </ul>
      <p class="axis" aria-hidden="true">
        {[0, 50, 100].map((tick) => (
          <small key={tick}>{Math.round(tick * scale)}%</small>
        ))}
      </p>
      <p class="muted">
        The dot is the best estimate, the band its 95% confidence interval, and the thin line the model's uncorrected
        share. A larger sample gives a narrower band.
      </p>
      {notes.map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
      <div class="actions">
        <a class="button primary" href={linkTo(study, "download")}>
          Download the results
        </a>
        <a class="button" href={linkTo(study, "report")}>
          See them in the report
        </a>
      </div>
    </Card>
  );
}

export function Estimate(props: StepProps) {
  if (props.study.sampled) return <CorrectedShares {...props} />;
  return (
    <Card title="No labels yet" lead="The corrected shares come from a sample that you label.">
      <a class="button primary" href={linkTo(props.study, "label")}>
        Label a sample
      </a>
    </Card>
  );
}
