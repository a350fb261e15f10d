import { useState } from "preact/hooks";
import { call, pathOf, type Settings, type Study } from "./api.ts";
import { OfferCopy } from "./copy.tsx";
import { useAction, useReply } from "./hooks.ts";
import { Card, dateAndTime, Field, linkTo, Problem, type StepProps, Waiting } from "./parts.tsx";

interface Preview {
  columns: string[];
  chosen: Pick<Settings, "text" | "time" | "place">;
  rows: { text: string; time?: string; place?: string }[];
  isWorkbook: boolean;
  problem?: string;
}

type Choices = [value: string, name: string][];

const DATE_ORDERS: Choices = [
  ["", "Work it out"],
  ["dmy", "Day first (31/12/2025)"],
  ["mdy", "Month first (12/31/2025)"],
  ["ymd", "Year first (25/12/31)"],
];
const ZONES: Choices = [
  ["", "UTC"],
  ...Intl.supportedValuesOf("timeZone").map((zone): Choices[0] => [zone, zone.replaceAll("_", " ")]),
];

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

function SheetField({ sheet, onChange }: { sheet?: string; onChange(sheet?: string): void }) {
  return (
    <Field name="Sheet" hint="Its name or number, then Enter">
      <input
        defaultValue={sheet}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Enter would otherwise start the analysis of the sheet before.
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
    </Field>
  );
}

function ColumnsForm({ study, onChange }: Omit<StepProps, "results">) {
  const [first] = useState<Settings>({ emotions: true, ...study.settings });
  const [settings, setSettings] = useState(first);
  const { by, emotions, aspects, ...reading } = settings;
  const { value: preview, error, pending } = useReply<Preview>(pathOf(study, "/preview", reading));
  const action = useAction();
  const set = (changes: Settings) => setSettings({ ...settings, ...changes });
  const start = (event: Event) => {
    event.preventDefault();
    action.run(async () => {
      onChange(await call<Study>("PUT", pathOf(study, "/analysis"), settings));
      location.hash = linkTo(study, "report");
    });
  };
  const sheet = <SheetField sheet={settings.sheet} onChange={(sheet) => setSettings({ emotions, aspects, sheet })} />;
  if (!preview && !error) return <Waiting>Looking at your file…</Waiting>;
  if (!preview) {
    const isWorkbook = /\.xlsx$/i.test(study.name);
    return (
      <Card title={isWorkbook ? "Which sheet holds the posts?" : "This file cannot be read"}>
        <Problem message={error} />
        {isWorkbook && <div class="fields">{sheet}</div>}
        <p>
          <a href="#/">Add another file</a>
        </p>
      </Card>
    );
  }

  const select = (key: keyof Settings, shown: string | undefined, choices: Choices) => (
    <select name={key} value={shown ?? ""} onChange={(event) => set({ [key]: event.currentTarget.value || undefined })}>
      {choices.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
  const toggle = (key: "emotions" | "aspects", name: string, hint: string) => (
    <label class="check">
      <input
        type="checkbox"
        checked={settings[key]}
        onChange={(event) => set({ [key]: event.currentTarget.checked })}
      />
      <b>{name}</b>
      <small>{hint}</small>
    </label>
  );
  const { chosen } = preview;
  const failure = settings === first ? study.error : undefined;
  const columns: Choices = preview.columns.map((name) => [name, name]);
  const noDate: Choices =
    preview.problem && !chosen.time && !settings.time
      ? [
          ["", "Choose…"],
          ["none", "None"],
        ]
      : [["none", "None"]];
  return (
    <Card title="Check the columns" lead="Tonemill has made its best guess. Change anything that looks wrong.">
      <form onSubmit={start}>
        <div class="fields">
          <Field name="Text" hint="The posts or reviews">
            {select("text", settings.text ?? chosen.text, chosen.text ? columns : [["", "Choose…"], ...columns])}
          </Field>
          <Field name="Date" hint="For the trend">
            {select("time", settings.time ?? chosen.time ?? noDate[0][0], [...noDate, ...columns])}
          </Field>
          <Field name="Place" hint="For the maps">
            {select("place", settings.place ?? chosen.place ?? "none", [["none", "None"], ...columns])}
          </Field>
          <Field name="Compare by" hint="Such as product or channel">
            {select("by", by, [["", "Nothing"], ...columns])}
          </Field>
          {chosen.time && (
            <>
              <Field name="Order of dates">{select("dateOrder", settings.dateOrder, DATE_ORDERS)}</Field>
              <Field name="Time zone">{select("timeZone", settings.timeZone, ZONES)}</Field>
            </>
          )}
          {preview.isWorkbook && sheet}
        </div>
        <div class="checks">
          {toggle("emotions", "Find emotions", "Anger, fear, joy and five more")}
          {toggle("aspects", "Find what is praised or blamed", "Best for reviews, and slower")}
        </div>
        <Problem message={action.error ?? error ?? preview.problem ?? failure} />
        <div class="actions">
          <button type="submit" class="primary" disabled={action.busy || pending || !!(error ?? preview.problem)}>
            Analyze
          </button>
        </div>
      </form>
      {chosen.text && <FirstRows preview={preview} timeZone={settings.timeZone} />}
    </Card>
  );
}

export function Columns(props: Omit<StepProps, "results">) {
  if (!props.study.sampled) return <ColumnsForm {...props} />;
  const reason = "Your labels belong to this analysis, so it stays as it is. To try other columns, work on a copy.";
  return <OfferCopy study={props.study} title="The columns are settled" reason={reason} />;
}
