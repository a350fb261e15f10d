import { useState } from "preact/hooks";
import type { Settings } from "../studies/settings.ts";
import type { Costs, Preview } from "../studies/views.ts";
import { call, pathOf, type Study } from "./api.ts";
import { copyNote } from "./copy.tsx";
import { ChoiceField, plainChoices } from "./fields.tsx";
import { useAction, useReply } from "./hooks.ts";
import { inAppWords } from "./option-names.ts";
import { Card, dateAndTime, linkTo, Problem, type StepProps, submitting, Waiting } from "./parts.tsx";
import { ColumnFields, FilterFields, FindingFields, ModelFields, OtherFields } from "./settings-fields.tsx";

function FirstRows({ preview: { rows, chosen }, timeZone = "UTC" }: { preview: Preview; timeZone?: string }) {
  return (
    <>
      <h2>The first posts, as Tonemill reads them</h2>
      <ul class="posts">
        {rows.map(({ text, time, place }, row) => (
          <li key={row}>
            <p dir="auto">{text || <i class="muted">No text</i>}</p>
            <small>
              {[chosen.time && (time ? dateAndTime(time, timeZone) : "No date"), place].filter(Boolean).join(" · ")}
            </small>
          </li>
        ))}
      </ul>
    </>
  );
}

/** A column that this sheet lacks is neither shown nor sent, and is back once the sheet is. */
function withinColumns(settings: Settings, columns: string[]): Settings {
  const has = (name: string) => name === "none" || columns.includes(name);
  const kept = (["text", "time", "place", "lat", "lon", "by"] as const).map((option) => {
    const asked = settings[option];
    const found = [asked ?? []].flat().filter(has);
    return [option, Array.isArray(asked) && found.length ? found : found[0]];
  });
  return { ...settings, ...Object.fromEntries(kept) };
}

/** How the file reads with no column named, and then with the columns that were. */
function usePreviews(study: Study, asked: Settings) {
  const { sheet, format, encoding, delimiter, header } = asked;
  const opening = { sheet, format, encoding, delimiter, header };
  // A followed file may have had no rows to show before.
  const version = study.live && study.stage === "uploaded";
  const filePath = pathOf(study, "/preview", opening);
  const file = useReply<Preview>(filePath, { version });
  const settings = file.value ? withinColumns(asked, file.value.columns) : asked;
  const { text, time, place, lat, lon, dateOrder, timeZone } = settings;
  const path = pathOf(study, "/preview", { ...opening, text, time, place, lat, lon, dateOrder, timeZone });
  const usesFile = path === filePath || file.pending || file.error;
  const named = useReply<Preview>(usesFile ? undefined : path, { version });
  const costsPath =
    file.value && !file.pending && !file.error ? pathOf(study, "/costs", { ...opening, text }) : undefined;
  const costs = useReply<Costs>(costsPath).value;
  const { value, error, pending } = usesFile ? file : named;
  return { settings, file: file.value, preview: value ?? file.value, error, pending, costs };
}

export function Columns({ study, onChange }: Pick<StepProps, "study" | "onChange">) {
  const [first] = useState<Settings>({ ...(!study.results && { emotions: true }), ...study.settings });
  const [asked, setAsked] = useState(first);
  const { settings, file, preview, error, pending, costs } = usePreviews(study, asked);
  const action = useAction();
  if (!file && !error) return <Waiting>Looking at your file…</Waiting>;

  const form = { settings, set: (changes: Settings) => setAsked((last) => ({ ...last, ...changes })) };
  const start = async () => {
    onChange(await call<Study>("PUT", pathOf(study, "/analysis"), settings));
    location.hash = linkTo(study, "report");
  };
  const unsettled = error?.problem ?? preview?.problem;
  const problem = unsettled ?? (asked === first ? study.problem : undefined);
  const sheets = file?.sheets ?? (problem?.option === "sheet" ? problem.choices : undefined);
  const sheetIsOpen = settings.sheet || file?.undecided.includes("sheet");
  const folded = { form, columns: file?.columns ?? [], atFault: problem?.option };
  const lead = [
    study.copyOf && `${copyNote(study)}.`,
    file && "Tonemill has made its best guess. Change anything that looks wrong.",
    study.samples.length > 0 && "Your labels are kept, whatever you change.",
  ];
  return (
    <Card title={file ? "Check the columns" : "This file cannot be read"} lead={lead.filter(Boolean).join(" ")}>
      <form onSubmit={submitting(() => action.run(start))}>
        <div class="fields">
          {sheets && (
            <ChoiceField
              form={form}
              option="sheet"
              choices={plainChoices(sheets)}
              guess={sheetIsOpen ? undefined : file?.sheet}
            />
          )}
          {file && <ColumnFields form={form} file={file} />}
        </div>
        <Problem message={problem && inAppWords(problem)} />
        {!error && preview?.warnings.map((warning) => <Problem key={warning} message={warning} />)}
        {file && (
          <>
            <ModelFields form={form} costs={costs} />
            <FindingFields form={form} />
            <FilterFields {...folded} />
          </>
        )}
        <OtherFields {...folded} />
        <Problem message={action.error} />
        <div class="actions">
          {file ? (
            <button type="submit" class="primary" disabled={action.busy || pending || Boolean(unsettled)}>
              Analyze
            </button>
          ) : (
            <a href="#/">Add another file</a>
          )}
        </div>
      </form>
      {!error && preview?.chosen.text && <FirstRows preview={preview} timeZone={settings.timeZone} />}
    </Card>
  );
}
