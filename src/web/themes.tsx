import { useState } from "preact/hooks";
import type { ThemeChange, Themes as ThemeList } from "../studies/views.ts";
import { call, pathOf, type Study } from "./api.ts";
import { listIn, plainChoices, Select } from "./fields.tsx";
import { useAction, useReply } from "./hooks.ts";
import { Card, Field, linkTo, Problem, type StepProps, submitting, Waiting } from "./parts.tsx";
import { PostList } from "./posts.tsx";

type Theme = ThemeList["themes"][0];

interface EditorProps {
  /** Absent for a new one. */
  theme?: Theme;
  others: string[];
  save(change: ThemeChange): Promise<void>;
}

function ThemeEditor({ theme, others, save }: EditorProps) {
  const action = useAction();
  const [target, setTarget] = useState<string>();
  const change = (to?: ThemeChange["to"]) => action.run(() => save({ name: theme?.name, to }));
  const submit = (event: Event) => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement);
    const [name, description, keywords] = ["name", "description", "keywords"].map((key) => String(typed.get(key)));
    change({ name, description, keywords: listIn(keywords) });
  };
  return (
    <>
      <form class="stack" onSubmit={submit}>
        <Field name="Name">
          <input name="name" required defaultValue={theme?.name} />
        </Field>
        <Field name="Description" hint="Posts that mean something like this get the theme">
          <input name="description" defaultValue={theme?.description} />
        </Field>
        <Field name="Keywords" hint="A post with one of these always gets it">
          <input name="keywords" defaultValue={theme?.keywords.join(", ")} />
        </Field>
        <div class="inline">
          <button type="submit" disabled={action.busy}>
            {theme ? "Save" : "Add the theme"}
          </button>
          {theme && others.length > 0 && (
            <button type="button" class="quiet" disabled={action.busy} onClick={() => change()}>
              Remove
            </button>
          )}
        </div>
      </form>
      {theme && others.length > 0 && (
        <form class="inline" onSubmit={submitting(() => target && change({ name: target }))}>
          <Select
            name="merge"
            aria-label="Merge into"
            value={target}
            choices={[["", "Merge into…"], ...plainChoices(others)]}
            onChange={setTarget}
          />
          <button type="submit" disabled={action.busy || !target}>
            Merge
          </button>
        </form>
      )}
      <Problem message={action.error} />
    </>
  );
}

export function Themes({ study, results, text, onChange }: StepProps) {
  const path = pathOf(study, "/themes");
  const { value, error, replace } = useReply<ThemeList>(path, { version: results.madeAt });
  // Null stands for a new theme.
  const [picked, setPicked] = useState<string | null>();
  const action = useAction();
  if (!value) return error ? <Problem message={error.message} /> : <Waiting>Opening the themes…</Waiting>;

  const { themes, changed, edited } = value;
  const theme = picked === null ? undefined : (themes.find(({ name }) => name === picked) ?? themes[0]);
  const save = async (change: ThemeChange) => {
    replace(await call<ThemeList>("PATCH", path, change));
    setPicked(change.to?.name.trim());
  };
  const update = async () => {
    onChange(await call<Study>("PUT", pathOf(study, "/analysis"), results.settings));
    location.hash = linkTo(study, "report");
  };
  const advice = themes.length
    ? "Read a theme's posts, then rename it, merge it or remove it. Add what is missing."
    : "No theme was found in these posts. You can add your own.";
  const shared = results.texts.length > 1 ? " Once you change this list, it serves all the text columns." : "";
  const afresh = () =>
    confirm("Drop your changes to the themes, and find them afresh?") &&
    action.run(() => call("DELETE", path).then(update));
  return (
    <Card title="Themes" lead={`${advice}${shared}`}>
      <div class="inline">
        <button type="button" class="primary" disabled={!changed || action.busy} onClick={() => action.run(update)}>
          Update the report
        </button>
        <small role="status">{changed && "Your changes are saved, but are not in the report yet."}</small>
        {edited && (
          <button type="button" class="quiet last" disabled={action.busy} onClick={afresh}>
            Start afresh
          </button>
        )}
      </div>
      <Problem message={action.error} />
      <div class="themes">
        <div class="stack">
          {themes.map(({ name }) => (
            <button key={name} type="button" aria-pressed={name === theme?.name} onClick={() => setPicked(name)}>
              {name}
            </button>
          ))}
          <button type="button" class="quiet" aria-pressed={!theme} onClick={() => setPicked(null)}>
            New theme
          </button>
        </div>
        <div class="stack" key={theme?.name}>
          <ThemeEditor
            theme={theme}
            others={themes.filter((other) => other !== theme).map(({ name }) => name)}
            save={save}
          />
          {theme?.reportedAs.map((name) => (
            <div key={name + results.madeAt}>
              <h2>Posts on “{name}”</h2>
              <PostList {...{ study, results }} selection={{ theme: name, text }} />
            </div>
          ))}
          {theme?.reportedAs.length === 0 && <p class="muted">Its posts are found when you update the report.</p>}
        </div>
      </div>
    </Card>
  );
}
