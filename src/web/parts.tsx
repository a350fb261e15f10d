// Small pieces that several pages use.
import type { ComponentChildren } from "preact";
import type { Results, Study } from "./api.ts";

export type Step = "columns" | "report" | "label" | "estimate" | "download";

export interface StepProps {
  study: Study;
  results: Results;
  onChange(study: Study): void;
}

export const linkTo = (study: Study, step?: Step) => `#/${study.id}${step ? `/${step}` : ""}`;
export const count = (value: number) => value.toLocaleString("en");
export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const colorOf = ({ classes }: Results, label: string) => classes.find((entry) => entry.label === label)?.color;

export function dateAndTime(time: string, timeZone?: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone });
}

// The server's messages name command-line flags, which stand for fields here.
const FIELDS: Record<string, string> = {
  "--text": "“Text”",
  "--time-zone": "“Time zone”",
  "--time": "“Date”",
  "--place": "“Place”",
  "--date-order": "“Order of dates”",
  "--sheet": "“Sheet”",
  "--by": "“Compare by”",
};

function inAppWords(message: string): string {
  return message
    .replace(/Add --date-order dmy.*/s, "Choose the --date-order, or set --time to None.")
    .replace(/Name one with (--text|--time):.*/s, "Choose one under $1.")
    .replace(/--[a-z-]+/g, (flag) => FIELDS[flag] ?? flag);
}

export function Problem({ message, children }: { message?: string; children?: ComponentChildren }) {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      {inAppWords(message)} {children}
    </p>
  );
}

export function Waiting({ children }: { children: ComponentChildren }) {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}

export function Card({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="card">
      <h1>{title}</h1>
      {lead && <p class="lead">{lead}</p>}
      {children}
    </section>
  );
}

export function Field({ name, hint, children }: { name: string; hint?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label class="field">
      <b>{name}</b>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

export function Dot({ color }: { color?: string }) {
  return <i class="dot" style={{ background: color }} />;
}
