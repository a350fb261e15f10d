// The controls of the settings form. Each is bound to one option, and takes that option's name.
import type { Settings } from "../studies/settings.ts";
import { FIELD_NAMES, VALUE_NAMES } from "./option-names.ts";
import { Field } from "./parts.tsx";

export interface Form {
  settings: Settings;
  set(changes: Settings): void;
}

export type Choices = [value: string, name: string][];

interface Bound {
  form: Form;
  option: keyof Settings;
  hint?: string;
}

export const plainChoices = (values: readonly string[]): Choices => values.map((value) => [value, value]);

interface SelectProps {
  name: string;
  value?: string;
  choices: Choices;
  onChange(value: string | undefined): void;
  "aria-label"?: string;
}

export function Select({ value = "", choices, onChange, ...attributes }: SelectProps) {
  const shown = choices.some(([choice]) => choice === value) ? choices : [[value, value || "Choose…"], ...choices];
  return (
    <select {...attributes} value={value} onChange={(event) => onChange(event.currentTarget.value || undefined)}>
      {shown.map(([choice, name]) => (
        <option key={choice} value={choice}>
          {name}
        </option>
      ))}
    </select>
  );
}

interface ChoiceProps extends Bound {
  choices?: Choices;
  /** What leaving the option out is called. */
  unset?: string;
  /** Or what it comes to. Choosing that again leaves the option out, so the columns that go with it come back too. */
  guess?: string;
}

export function ChoiceField({ form, option, hint, choices, unset, guess }: ChoiceProps) {
  const all: Choices = [
    ...(unset ? ([["", unset]] as Choices) : []),
    ...Object.entries(VALUE_NAMES[option] ?? {}),
    ...(choices ?? []),
  ];
  const change = (value?: string) =>
    form.set({ [option]: value === guess ? undefined : option === "header" ? value === "true" : value });
  return (
    <Field name={FIELD_NAMES[option]} hint={hint}>
      <Select name={option} value={form.settings[option]?.toString() ?? guess} choices={all} onChange={change} />
    </Field>
  );
}

interface ColumnsProps extends Omit<Bound, "form"> {
  chosen: string[];
  columns: string[];
  /** What the first choice is called when empty, if it may be. */
  unset?: string;
  onChange(chosen: string[]): void;
}

/** One or more columns: there is always one more box to fill. */
export function ColumnsField({ option, hint, chosen, columns, unset, onChange }: ColumnsProps) {
  const select = (at: number, empty?: string, label?: string) => (
    <Select
      key={at}
      name={at ? `${option}-${at + 1}` : option}
      aria-label={label}
      value={chosen[at]}
      choices={[
        ...(empty ? ([["", empty]] as Choices) : []),
        ...plainChoices(columns.filter((name) => !chosen.slice(0, at).includes(name))),
      ]}
      onChange={(value = "") => onChange([...new Set(chosen.toSpliced(at, 1, value))].filter(Boolean))}
    />
  );
  const more = chosen.slice(0, columns.length - 1).map((_, at) => at + 1);
  return (
    <div class="field">
      <Field name={FIELD_NAMES[option]} hint={hint}>
        {select(0, unset)}
      </Field>
      {more.map((at) => select(at, chosen[at] ? "Remove" : "Add another…", `${FIELD_NAMES[option]}, column ${at + 1}`))}
    </div>
  );
}

export const listIn = (typed: string) =>
  typed
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

export function InputField({ form, option, hint, type }: Bound & { type: "list" | "date" | "number" }) {
  const read = { list: listIn, date: String, number: Number }[type];
  return (
    <Field name={FIELD_NAMES[option]} hint={hint}>
      <input
        name={option}
        type={(type === "list" ? "text" : type) as "text"}
        defaultValue={[form.settings[option] ?? []].flat().join(", ")}
        onInput={({ currentTarget: { value } }) => form.set({ [option]: value.trim() ? read(value) : undefined })}
      />
    </Field>
  );
}

export function CheckField({ form, option, hint, usual = false }: Bound & { usual?: boolean }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={option}
        checked={Boolean(form.settings[option] ?? usual)}
        onChange={(event) => form.set({ [option]: event.currentTarget.checked })}
      />
      <b>{FIELD_NAMES[option]}</b>
      {hint && <small>{hint}</small>}
    </label>
  );
}
