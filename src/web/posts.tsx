import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { POLARITIES } from "../base/polarity.ts";
import { capitalize, formatCount, plural } from "../base/wording.ts";
import type { FoundPosts, Words } from "../studies/views.ts";
import { call, pathOf, type Results } from "./api.ts";
import { plainChoices, Select } from "./fields.tsx";
import { useAction, useReply } from "./hooks.ts";
import type { Selection } from "./marks.ts";
import { colorOf, Dot, dateAndTime, Problem, type StepProps, Waiting } from "./parts.tsx";

type Post = FoundPosts["posts"][0];
type ListProps = Pick<StepProps, "study" | "results"> & { selection: Selection };

function MarkedText({ post: { text, label, words, mentions }, results }: { post: Post; results: Results }) {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const span of mentions ?? words ?? []) {
    const word = text.slice(span.start, span.end);
    const style = { "--tone": colorOf(results, "label" in span ? span.label : label) };
    pieces.push(
      text.slice(done, span.start),
      "weight" in span && span.weight < 0 ? <u>{word}</u> : <mark style={style}>{word}</mark>,
    );
    done = span.end;
  }
  return (
    <p dir="auto">
      {pieces}
      {text.slice(done)}
    </p>
  );
}

function PostItem({ post, study, results, selection }: ListProps & { post: Post }) {
  const [words, setWords] = useState(post.words);
  const action = useAction();
  const mark = () => call<Words>("POST", pathOf(study, "/words"), { text: post.text }).then(setWords);
  const facts = [
    capitalize(post.label) + (selection.aspect ? ` about “${selection.aspect}”` : ""),
    post.time && dateAndTime(post.time, results.settings.timeZone ?? "UTC"),
    `row ${formatCount(post.row)}`,
  ];
  return (
    <li>
      <MarkedText post={{ ...post, words }} results={results} />
      <small>
        <Dot color={colorOf(results, post.label)} />
        {facts.filter(Boolean).join(" · ")}{" "}
        {!words && (
          <button type="button" class="quiet" disabled={action.busy} onClick={() => action.run(mark)}>
            {action.busy ? "Finding the words…" : "Mark the deciding words"}
          </button>
        )}
      </small>
      <Problem message={action.error} />
    </li>
  );
}

/** One page of posts, followed by the next once it is asked for. */
export function PostList({ after, ...props }: ListProps & { after?: number }) {
  const { study, selection } = props;
  const { value, error } = useReply<FoundPosts>(pathOf(study, "/posts", { ...selection, after }));
  const [more, setMore] = useState(false);
  if (!value) return error ? <Problem message={error.message} /> : <Waiting>Finding the posts…</Waiting>;
  return (
    <>
      {value.total !== undefined && (
        <p class="muted" role="status">
          {value.total ? plural(value.total, "post") : "No post matches."}
        </p>
      )}
      <ul class="posts">
        {value.posts.map((post) => (
          <PostItem key={post.row} {...props} post={post} />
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

function titleOf({ period, day, country, region, term, emotion, aspect, theme, column, group }: Selection): string {
  const countryName = country && new Intl.DisplayNames("en", { type: "region" }).of(country);
  const parts = [
    emotion && `showing ${emotion}`,
    term && `with “${term}”`,
    aspect && `about “${aspect}”`,
    theme && `on “${theme}”`,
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
  const narrow = (key: keyof Selection, value?: string) =>
    setSelection({ ...selection, [key]: value?.trim() || undefined });
  const { classes, texts } = props.results;
  const labels = selection.aspect ? POLARITIES : classes.map(({ label }) => label);
  return (
    <dialog ref={dialog} onClose={onClose} closedby="any" aria-labelledby="posts-title">
      <header>
        <h2 id="posts-title">{titleOf(selection)}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        <Select
          name="label"
          aria-label="Label"
          value={selection.label}
          choices={[["", "Any label"], ...labels.map((label): [string, string] => [label, capitalize(label)])]}
          onChange={(label) => narrow("label", label)}
        />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search, then Enter"
          onChange={(event) => narrow("search", event.currentTarget.value)}
        />
        {texts.length > 1 && (
          <Select
            name="text"
            aria-label="Text column"
            value={selection.text ?? texts[0].column}
            choices={plainChoices(texts.map(({ column }) => column))}
            onChange={(text) => narrow("text", text)}
          />
        )}
        {selection.aspect ? (
          <small>
            Each <mark>mention</mark> is shown in its sentence. The label is the mention's own, not the whole post's.
          </small>
        ) : (
          <small>
            <mark>Marked</mark> words pushed the model towards its label, and <u>dotted</u> words away from it.
          </small>
        )}
      </header>
      <PostList key={JSON.stringify(selection)} {...props} selection={selection} />
    </dialog>
  );
}
