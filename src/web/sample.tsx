// The Label step, up to the labelling itself: drawing a sample, and adding to it.
import { useState } from "preact/hooks";
import { plural } from "../base/wording.ts";
import { LARGEST_SAMPLE } from "../studies/limits.ts";
import type { Corrected } from "../studies/views.ts";
import { call, pathOf, type Study } from "./api.ts";
import { OfferCopy } from "./copy.tsx";
import { type Choices, Select } from "./fields.tsx";
import { useAction } from "./hooks.ts";
import { Labeller } from "./labeller.tsx";
import { FIELD_NAMES } from "./option-names.ts";
import { Card, duration, Field, linkTo, Problem, type StepProps, sampleIn, scoredIn, submitting } from "./parts.tsx";

const SMALLEST_SIZE = 20;
const USUAL = { size: 300, add: 100 };
const SECONDS_PER_POST = 6;

/** How many more posts could be drawn. */
export const roomIn = (props: StepProps) => Math.min(LARGEST_SAMPLE, scoredIn(props)) - (sampleIn(props)?.size ?? 0);

interface DrawProps extends StepProps {
  usual?: number;
  /** Groupings that new posts can be aimed at. */
  short?: Corrected["short"];
}

export function DrawForm({ usual, short = [], ...props }: DrawProps) {
  const { study, text, onChange } = props;
  const [option, room] = [sampleIn(props) ? ("add" as const) : ("size" as const), roomIn(props)];
  const [count, setCount] = useState(String(Math.min(usual ?? USUAL[option], room)));
  const [aim, setAim] = useState<string>();
  const action = useAction();
  const draw = async () => {
    const stratify = short.find(({ by }) => by === aim)?.stratify;
    const drawing = { [option]: Number(count), stratify, equal: Boolean(stratify) };
    onChange(await call<Study>("POST", pathOf(study, "/sample", { text }), drawing));
    location.hash = linkTo(study, "label");
  };
  const hint = `Takes ${duration(Number(count) * SECONDS_PER_POST)}. You can stop at any time.`;
  return (
    <form onSubmit={submitting(() => action.run(draw))}>
      <div class="fields">
        <Field name={FIELD_NAMES[option] ?? option} hint={hint}>
          <input
            type="number"
            required
            min={option === "add" ? 1 : Math.min(SMALLEST_SIZE, room)}
            max={room}
            value={count}
            onInput={(event) => setCount(event.currentTarget.value)}
          />
        </Field>
        {short.length > 0 && (
          <Field name="Draw them from">
            <Select
              name="aim"
              value={aim}
              onChange={setAim}
              choices={[["", "All posts"], ...short.map(({ by }): Choices[0] => [by, `Each ${by} that lacks labels`])]}
            />
          </Field>
        )}
      </div>
      <Problem message={action.error} />
      <div class="actions">
        <button type="submit" class={option === "size" ? "primary" : undefined} disabled={action.busy}>
          {action.busy ? "Drawing the posts…" : option === "add" ? "Add to the sample" : "Start labelling"}
        </button>
      </div>
    </form>
  );
}

export function Labelling(props: StepProps) {
  const { study } = props;
  if (study.live) return <OfferCopy {...props} />;
  if (sampleIn(props)) return <Labeller {...props} />;
  if (scoredIn(props) < 2)
    return <Card title="Nothing to label" lead="Too few posts were scored. The report says why." />;
  return (
    <Card
      title="Check the model against your own judgement"
      lead="Every model makes mistakes, and they bend its shares. Label a random sample, without seeing the model's answers, and Tonemill corrects the shares and gives each a margin of error."
    >
      {study.samples
        .filter(({ current }) => !current)
        .map(({ text, labelled }) => (
          <p key={text} class="muted">
            Your {plural(labelled, "label")} of “{text}” are kept, and count again once you analyze those posts.
          </p>
        ))}
      <DrawForm {...props} />
    </Card>
  );
}
