import { useRef, useState } from "preact/hooks";
import { call, pathOf, type Study } from "./api.ts";
import { OfferCopy } from "./copy.tsx";
import { useAction, useRefresh, useReply, useWindowEvent } from "./hooks.ts";
import { Card, capitalized, count, Dot, Field, linkTo, Problem, type StepProps, Waiting } from "./parts.tsx";

interface SampledPost {
  row: number;
  text: string;
  /** Null until it is given, and empty when the post was skipped. */
  label: string | null;
}

const SMALLEST_SIZE = 20;
const USUAL_SIZE = 300;
const LARGEST_SIZE = 5000;
const SECONDS_PER_POST = 6;
const SKIP = "";

function DrawSample({ study, results, onChange }: StepProps) {
  const [size, setSize] = useState(String(Math.min(USUAL_SIZE, results.scored)));
  const action = useAction();
  const draw = (event: Event) => {
    event.preventDefault();
    action.run(() => call<Study>("POST", pathOf(study, "/sample"), { size: Number(size) }).then(onChange));
  };
  const minutes = Math.max(1, Math.round((Number(size) * SECONDS_PER_POST) / 60));
  return (
    <Card
      title="Check the model against your own judgement"
      lead="Every model makes mistakes, and they bend its shares. Label a random sample, without seeing the model's answers, and Tonemill corrects the shares and gives each a margin of error."
    >
      <form onSubmit={draw}>
        <div class="fields">
          <Field name="Posts to label" hint={`About ${minutes} min. You can stop at any time.`}>
            <input
              type="number"
              required
              min={Math.min(SMALLEST_SIZE, results.scored)}
              max={Math.min(LARGEST_SIZE, results.scored)}
              value={size}
              onInput={(event) => setSize(event.currentTarget.value)}
            />
          </Field>
        </div>
        <Problem message={action.error} />
        <div class="actions">
          <button type="submit" class="primary" disabled={action.busy}>
            {action.busy ? "Drawing the sample…" : "Start labelling"}
          </button>
        </div>
      </form>
    </Card>
  );
}

function firstOpen(posts: SampledPost[]): number {
  const index = posts.findIndex((post) => post.label === null);
  return index < 0 ? posts.length : index;
}

function Labeller({ study, results, onChange, sample }: StepProps & { sample: SampledPost[] }) {
  const [{ posts, at }, setState] = useState({ posts: sample, at: firstOpen(sample) });
  const action = useAction();
  // A key pressed while a label is being saved would otherwise fall on a post that was never shown.
  const answered = useRef(false);
  answered.current = action.busy;
  const post = posts.at(at);
  const done = posts.filter(({ label }) => label !== null).length;

  const give = (label: string) => {
    if (!post || answered.current) return;
    answered.current = true;
    action.run(async () => {
      await call("PUT", pathOf(study, `/sample/${post.row}`), { label });
      if (results.estimated) onChange({ ...study, results: { ...results, estimated: false } });
      setState({ posts: posts.with(at, { ...post, label }), at: at + 1 });
    });
  };
  const move = (by: number) => {
    if (!answered.current) setState({ posts, at: Math.max(0, Math.min(firstOpen(posts), at + by)) });
  };
  useWindowEvent("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    const chosen = results.classes[Number(key) - 1];
    if (chosen) give(chosen.label);
    else if (key.toLowerCase() === "s") give(SKIP);
    else if (key === "ArrowLeft" || key === "Backspace") move(-1);
    else if (key === "ArrowRight") move(1);
  });

  return (
    <section class="card labeller">
      <header>
        <h1>{post ? `Post ${count(at + 1)} of ${count(posts.length)}` : "That was the last post"}</h1>
        <small role="status">{count(done)} saved</small>
        <progress value={done / posts.length} aria-label="Posts labelled" />
      </header>
      <Problem message={action.error && `That label was not saved, so give it again. ${action.error}`} />
      {post ? (
        <>
          <blockquote key={post.row} dir="auto" aria-live="polite">
            {post.text}
          </blockquote>
          <div class="choices">
            {results.classes.map(({ label, color }, index) => (
              <button key={label} type="button" aria-pressed={post.label === label} onClick={() => give(label)}>
                <Dot color={color} />
                {capitalized(label)}
                {index < 9 && <kbd>{index + 1}</kbd>}
              </button>
            ))}
          </div>
        </>
      ) : (
        <p class="lead">Your labels are saved. Now see what they say about all {count(results.scored)} posts.</p>
      )}
      <div class="actions">
        <button type="button" class="quiet" disabled={at === 0} onClick={() => move(-1)}>
          Back <kbd>←</kbd>
        </button>
        {post && (
          <button type="button" class="quiet" aria-pressed={post.label === SKIP} onClick={() => give(SKIP)}>
            Can't tell <kbd>S</kbd>
          </button>
        )}
        <a class={post ? "button quiet last" : "button primary last"} href={linkTo(study, "estimate")}>
          See the estimate
        </a>
      </div>
    </section>
  );
}

function LoadSample(props: StepProps) {
  const reply = useReply<{ posts: SampledPost[] }>(pathOf(props.study, "/sample"));
  useRefresh(reply);
  if (reply.value) return <Labeller {...props} sample={reply.value.posts} />;
  return reply.error ? <Problem message={reply.error} /> : <Waiting>Opening the sample…</Waiting>;
}

export function Labelling(props: StepProps) {
  if (props.study.live) {
    const reason = "A sample has to be drawn from a fixed set of posts. Make a copy of those so far, and label that.";
    return <OfferCopy study={props.study} title="This file is still growing" reason={reason} />;
  }
  return props.study.sampled ? <LoadSample {...props} /> : <DrawSample {...props} />;
}
