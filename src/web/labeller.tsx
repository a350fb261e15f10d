import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capitalize, formatCount, plural, shorten } from "../base/wording.ts";
import type { SampledPosts } from "../studies/views.ts";
import { pathOf } from "./api.ts";
import { useReply, useWindowEvent } from "./hooks.ts";
import { type Posts, SKIP, useLabelling } from "./labelling.ts";
import { Dot, linkTo, Problem, type StepProps, sampleIn, scoredIn, Waiting } from "./parts.tsx";

const LISTED_LENGTH = 110;

function LabelList({
  title,
  posts,
  goTo,
  skipped,
}: {
  title: string;
  posts: Posts;
  skipped: boolean;
  goTo(at: number): void;
}) {
  const [open, setOpen] = useState(false);
  const listed = [...posts.entries()].filter(([, { label }]) => (skipped ? label === SKIP : label));
  if (!listed.length) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} ({formatCount(listed.length)})
      </summary>
      <ul class="given">
        {open &&
          listed.map(([at, { text, label }]) => (
            <li key={at}>
              <button type="button" onClick={() => goTo(at)}>
                <small>{at + 1}</small>
                <span dir="auto">{shorten(text, LISTED_LENGTH)}</span>
                <b>{capitalize(label || "skipped")}</b>
              </button>
            </li>
          ))}
      </ul>
    </details>
  );
}

function OnePostAtATime({ loaded, ...props }: StepProps & { loaded: Posts }) {
  const { study, results } = props;
  const { posts, at, saving, error, give, goTo } = useLabelling(props, loaded);
  const post = posts.at(at);
  const chosen = saving ?? post?.label;
  const { labelled = 0, skipped = 0 } = sampleIn(props) ?? {};
  const done = Math.max(labelled + skipped, posts.filter(({ label }) => label !== null).length);
  const hasNext = post && post.label !== null;

  // With the keyboard's place on the text, Space scrolls it and does not press the last button again.
  const shown = useRef<HTMLQuoteElement>(null);
  useLayoutEffect(() => shown.current?.focus(), [at]);
  useWindowEvent("keydown", (event: KeyboardEvent) => {
    const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
    if (repeat || ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return;
    const label = key.toLowerCase() === "s" ? SKIP : results.classes[Number(key) - 1]?.label;
    if (label !== undefined) give(label, event);
    else if (key === "ArrowLeft" || key === "Backspace") goTo(at - 1);
    else if (key === "ArrowRight" && hasNext) goTo(at + 1);
  });
  const choosing = (label: string) => ({
    "aria-pressed": chosen === label,
    onClick: (event: MouseEvent) => event.detail > 1 || give(label, event),
  });

  return (
    <section class="card labeller">
      <header>
        <h1>{post ? `Post ${formatCount(at + 1)} of ${formatCount(posts.length)}` : "That was the last post"}</h1>
        <small role="status">{formatCount(done)} saved</small>
        <progress value={done / posts.length} aria-label="Posts labelled" />
      </header>
      <Problem message={error} />
      {post ? (
        <div key={post.row}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long post must scroll by key. */}
          <blockquote ref={shown} dir="auto" tabIndex={0}>
            {post.text}
          </blockquote>
          <div class="choices">
            {results.classes.map(({ label, color }, index) => (
              <button key={label} type="button" {...choosing(label)}>
                <Dot color={color} />
                {capitalize(label)}
                {index < 9 && <kbd>{index + 1}</kbd>}
              </button>
            ))}
          </div>
        </div>
      ) : (
        <p class="lead">Your labels are saved. Now see what they say about all {plural(scoredIn(props), "post")}.</p>
      )}
      <div class="actions">
        <button type="button" class="quiet" disabled={at === 0} onClick={() => goTo(at - 1)}>
          Back <kbd>←</kbd>
        </button>
        <button type="button" class="quiet" disabled={!hasNext} onClick={() => goTo(at + 1)}>
          Next <kbd>→</kbd>
        </button>
        {post && (
          <button key={post.row} type="button" class="quiet" {...choosing(SKIP)}>
            Can't tell <kbd>S</kbd>
          </button>
        )}
        <a class={post ? "button quiet last" : "button primary last"} href={linkTo(study, "estimate")}>
          See the estimate
        </a>
      </div>
      <LabelList title="Labelled posts" skipped={false} {...{ posts, goTo }} />
      <LabelList title="Skipped posts" skipped {...{ posts, goTo }} />
    </section>
  );
}

export function Labeller(props: StepProps) {
  const path = pathOf(props.study, "/sample", { text: props.text });
  const { value, error } = useReply<SampledPosts>(path, { version: sampleIn(props)?.size });
  if (value) return <OnePostAtATime key={value.posts.length} {...props} loaded={value.posts} />;
  return error ? <Problem message={error.message} /> : <Waiting>Opening the sample…</Waiting>;
}
