import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pathOf } from "./api.ts";
import { useReply } from "./hooks.ts";
import { capitalized, colorOf, count, Dot, dateAndTime, Problem, type StepProps, Waiting } from "./parts.tsx";

/** The posts behind a mark, such as `{ label: "negative", country: "KE" }`. */
export type Selection = Record<string, string | undefined>;

interface Post {
  row: number;
  text: string;
  label: string;
  time?: string;
  /** In order, and not overlapping. */
  words: { start: number; end: number; weight: number }[];
}

type ListProps = Omit<StepProps, "onChange"> & { selection: Selection };

function MarkedText({ post: { text, words }, color }: { post: Post; color?: string }) {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, weight } of words) {
    const word = text.slice(start, end);
    pieces.push(text.slice(done, start), weight > 0 ? <mark>{word}</mark> : <u>{word}</u>);
    done = end;
  }
  return (
    <p dir="auto" style={{ "--tone": color }}>
      {pieces}
      {text.slice(done)}
    </p>
  );
}

/** One page of posts, followed by the next once it is asked for. */
function PostList({ after, ...props }: ListProps & { after?: number }) {
  const { study, results, selection } = props;
  const { value, error } = useReply<{ posts: Post[]; next?: number }>(pathOf(study, "/posts", { ...selection, after }));
  const [more, setMore] = useState(false);
  if (!value) return error ? <Problem message={error} /> : <Waiting>Finding the posts…</Waiting>;
  if (!value.posts.length) return <p class="muted">No post matches.</p>;
  return (
    <>
      <ul class="posts">
        {value.posts.map((post) => (
          <li key={post.row}>
            <MarkedText post={post} color={colorOf(results, post.label)} />
            <small>
              <Dot color={colorOf(results, post.label)} />
              {capitalized(post.label)} ·{" "}
              {post.time && `${dateAndTime(post.time, study.settings.timeZone ?? "UTC")} · `}
              row {count(post.row)}
            </small>
          </li>
        ))}
      </ul>
      {more && <PostList {...props} after={value.next} />}
      {!more && value.next && (
        <button type="button" class="more" onClick={() => setMore(true)}>
          Show more
        </button>
      )}
    </>
  );
}

function titleOf({ period, day, country, region, term, emotion, aspect, column, group }: Selection): string {
  const countryName = country && new Intl.DisplayNames("en", { type: "region" }).of(country);
  const parts = [
    emotion && `showing ${emotion}`,
    term && `with “${term}”`,
    aspect && `about “${aspect}”`,
    column && `where ${column} is “${group}”`,
    (region ?? countryName) && `from ${[region, countryName].filter(Boolean).join(", ")}`,
    (period ?? day) && `of ${period?.replace("T", " ") ?? day}`,
  ];
  return ["Posts", ...parts].filter(Boolean).join(" ");
}

export function Posts({ onClose, ...props }: ListProps & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [selection, setSelection] = useState(props.selection);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const narrow = (key: string, value: string) => setSelection({ ...selection, [key]: value.trim() || undefined });
  return (
    <dialog ref={dialog} onClose={onClose} closedby="any" aria-labelledby="posts-title">
      <header>
        <h2 id="posts-title">{titleOf(selection)}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        <select
          aria-label="Label"
          value={selection.label ?? ""}
          onChange={(event) => narrow("label", event.currentTarget.value)}
        >
          <option value="">Any label</option>
          {props.results.classes.map(({ label }) => (
            <option key={label} value={label}>
              {capitalized(label)}
            </option>
          ))}
        </select>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search, then Enter"
          onChange={(event) => narrow("search", event.currentTarget.value)}
        />
        <small>
          <mark>Marked</mark> words pushed the model towards its label, and <u>dotted</u> words away from it.
        </small>
      </header>
      <PostList key={JSON.stringify(selection)} {...props} selection={selection} />
    </dialog>
  );
}
