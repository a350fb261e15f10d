// The groups of fields on the Columns step.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { capitalize, formatCount } from "../base/wording.ts";
import type { Settings } from "../studies/settings.ts";
import type { Costs, Preview } from "../studies/views.ts";
import {
  CheckField,
  ChoiceField,
  type Choices,
  ColumnsField,
  type Form,
  InputField,
  plainChoices,
  Select,
} from "./fields.tsx";
import { FIELD_NAMES, VALUE_NAMES } from "./option-names.ts";
import { duration, Field } from "./parts.tsx";

const ZONES = Intl.supportedValuesOf("timeZone").map((zone): Choices[0] => [zone, zone.replaceAll("_", " ")]);
const FORMATS = plainChoices(["csv", "tsv", "jsonl", "json", "lines"]);
const ENCODINGS = plainChoices([
  "utf-8",
  "utf-16le",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1254",
  "windows-1256",
  "macintosh",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
]);
const PERIODS = ["hour", "day", "week", "month", "year"].map((period): Choices[0] => [period, capitalize(period)]);
const MODEL_NOTES: Record<string, string | undefined> = {
  sentiment: "Good for a first look",
  accurate: "Right more often",
  adapted: "As quick as the first",
};

const megabytes = (bytes: number) => `${formatCount(Math.ceil(bytes / 1e6))} MB`;

/** `file` is how the file reads when no column is named. */
function PlaceField({
  form: { settings, set },
  file: { columns, chosen, coordinates },
}: {
  form: Form;
  file: Preview;
}) {
  const choices = columns
    .filter((name) => name !== coordinates?.lon)
    .map((name): Choices[0] => [name, name === coordinates?.lat ? `${name} and ${coordinates.lon}` : name]);
  const guess = chosen.place ?? "none";
  const change = (place?: string) => {
    const named = place === coordinates?.lat ? { place: "none", ...coordinates } : { place };
    set({ place: undefined, lat: undefined, lon: undefined, ...(place !== guess && named) });
  };
  const place = settings.place ?? guess;
  return (
    <Field name={FIELD_NAMES.place} hint="For the maps">
      <Select
        name="place"
        value={place === "none" ? (settings.lat ?? place) : place}
        choices={[["none", "None"], ...choices]}
        onChange={change}
      />
    </Field>
  );
}

export function ColumnFields({ form, file }: { form: Form; file: Preview }) {
  const { columns, chosen } = file;
  const { settings, set } = form;
  const time = chosen.time ?? (file.undecided.includes("time") ? undefined : "none");
  const setTexts = (texts: string[]) =>
    set({ text: texts.length > 1 ? texts : texts[0] === chosen.text ? undefined : texts[0] });
  return (
    <>
      <ColumnsField
        option="text"
        hint="The posts, reviews or answers"
        chosen={[settings.text ?? chosen.text ?? []].flat()}
        columns={columns}
        onChange={setTexts}
      />
      <ChoiceField form={form} option="time" hint="For the trend" choices={plainChoices(columns)} guess={time} />
      <PlaceField form={form} file={file} />
      <ColumnsField
        option="by"
        hint="Such as product or channel"
        chosen={settings.by ?? []}
        columns={columns}
        unset="Nothing"
        onChange={(by) => set({ by: by.length ? by : undefined })}
      />
      {(settings.time ?? time) !== "none" && (
        <>
          <ChoiceField form={form} option="dateOrder" unset="Work it out" />
          <ChoiceField form={form} option="timeZone" unset="UTC" choices={ZONES} />
        </>
      )}
    </>
  );
}

export function ModelFields({ form, costs }: { form: Form; costs?: Costs }) {
  if (!costs) return <p class="muted">Working out how long each model would take…</p>;
  const chosen = form.settings.model ?? costs.models[0].model;
  return (
    <fieldset class="checks">
      <legend>{FIELD_NAMES.model}</legend>
      {costs.models.map(({ model, name, seconds, downloadBytes }) => (
        <label key={name} class="check">
          <input
            type="radio"
            name="model"
            value={name}
            checked={model === chosen}
            onChange={() => form.set({ model: model as Settings["model"] })}
          />
          <b>{VALUE_NAMES.model?.[model ?? ""] ?? name}</b>
          <small>
            {MODEL_NOTES[model ?? ""] ?? "This server's own"}. Scoring takes {duration(seconds)}.
            {downloadBytes > 0 && ` Downloads ${megabytes(downloadBytes)} first, once.`}
          </small>
        </label>
      ))}
    </fieldset>
  );
}

export function FindingFields({ form }: { form: Form }) {
  return (
    <fieldset class="checks">
      <legend>Besides sentiment</legend>
      <CheckField
        form={form}
        option="themes"
        hint="What the posts are about. Its first use downloads 91 MB, or 480 MB for languages other than English"
      />
      <CheckField form={form} option="emotions" hint="Anger, fear, joy and five more" />
      <CheckField form={form} option="aspects" hint="Best for reviews, and slower" />
    </fieldset>
  );
}

interface FoldedProps {
  title: string;
  form: Form;
  options: (keyof Settings)[];
  /** The option that a message is about. */
  atFault?: string;
  children: ComponentChildren;
}

/** It opens when one of its options is set or at fault, so that nothing which counts is out of sight. */
function Folded({ title, form, options, atFault, children }: FoldedProps) {
  const [wasSet] = useState(options.some((option) => form.settings[option] !== undefined));
  const [toggled, setToggled] = useState<boolean>();
  const open = options.some((option) => option === atFault) || (toggled ?? wasSet);
  return (
    <details open={open} onToggle={(event) => setToggled(event.currentTarget.open)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** One column, and the value that it must have. */
function WhereFields({ form: { settings, set }, columns }: FoldedFields) {
  const [, asked, askedValue = ""] = /^([^=]*)=(.*)$/s.exec([settings.where ?? []].flat()[0] ?? "") ?? [];
  const [{ column, value }, setChosen] = useState<{ column?: string; value: string }>({
    column: asked,
    value: askedValue,
  });
  const change = (now: { column?: string; value: string }) => {
    setChosen(now);
    set({ where: now.column && now.value ? `${now.column}=${now.value}` : undefined });
  };
  return (
    <>
      <Field name={FIELD_NAMES.where}>
        <Select
          name="where"
          value={column}
          choices={[["", "Any"], ...plainChoices(columns)]}
          onChange={(chosen) => change({ column: chosen, value })}
        />
      </Field>
      {column && (
        <Field name="Has the value">
          <input value={value} onInput={(event) => change({ column, value: event.currentTarget.value })} />
        </Field>
      )}
    </>
  );
}

type FoldedFields = { form: Form; columns: string[]; atFault?: string };

export function FilterFields({ form, columns, atFault }: FoldedFields) {
  return (
    <Folded
      title="Keep only some posts"
      options={["keywords", "exclude", "since", "until", "language", "where", "reposts", "dedupe"]}
      {...{ form, atFault }}
    >
      <div class="fields">
        <InputField form={form} option="keywords" type="list" hint="With commas between them" />
        <InputField form={form} option="exclude" type="list" />
        <InputField form={form} option="since" type="date" />
        <InputField form={form} option="until" type="date" />
        <InputField form={form} option="language" type="list" hint="Their codes, such as es, pt" />
        <WhereFields form={form} columns={columns} />
      </div>
      <div class="checks">
        <CheckField form={form} option="reposts" usual />
        <CheckField form={form} option="dedupe" />
      </div>
    </Folded>
  );
}

export function OtherFields({ form, columns, atFault }: FoldedFields) {
  const guessed = { form, unset: "Work it out" };
  return (
    <Folded
      title="More settings"
      options={["format", "encoding", "delimiter", "header", "lat", "lon", "period", "minGroup", "themeCount"]}
      {...{ form, atFault }}
    >
      <div class="fields">
        <ChoiceField {...guessed} option="format" choices={FORMATS} />
        <ChoiceField {...guessed} option="encoding" choices={ENCODINGS} />
        <ChoiceField {...guessed} option="delimiter" />
        <ChoiceField {...guessed} option="header" />
        <ChoiceField {...guessed} option="lat" choices={plainChoices(columns)} />
        <ChoiceField {...guessed} option="lon" choices={plainChoices(columns)} />
        <ChoiceField {...guessed} option="period" choices={PERIODS} />
        <InputField form={form} option="minGroup" type="number" hint="In posts. Smaller ones get no shares" />
        {form.settings.themes && (
          <InputField form={form} option="themeCount" type="number" hint="Until you edit them" />
        )}
      </div>
    </Folded>
  );
}
