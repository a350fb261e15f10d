// Small pieces that several pages use.
import type { ComponentChildren } from "preact";
import { plural } from "../base/wording.ts";
import type { Results, Study } from "./api.ts";

export type Step = "columns" | "report" | "themes" | "label" | "estimate" | "download";

export interface StepProps {
  study: Study;
  results: Results;
  /** The text column in view, of the one or more that were scored. */
  text: string;
  onChange(study: Study): void;
}

export const linkTo = (study: Pick<Study, "id">, step?: Step) => `#/${study.id}${step ? `/${step}` : ""}`;
export const sampleIn = ({ study, text }: Pick<StepProps, "study" | "text">) =>
  study.samples.find((sample) => sample.current && sample.text === text);
export const scoredIn = ({ results, text }: Pick<StepProps, "results" | "text">) =>
  results.texts.find(({ column }) => column === text)?.scored ?? 0;
export const colorOf = ({ classes }: Results, label: string) => classes.find((entry) => entry.label === label)?.color;

export function dateAndTime(time: string, timeZone?: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone });
}

export function duration(seconds: number): string {
  if (seconds < 10) return "a few seconds";
  if (seconds < 55) return `about ${Math.round(seconds / 10) * 10} seconds`;
  const [minutes, hours] = [Math.round(seconds / 60), Math.round(seconds / 3600)];
  return `about ${minutes < 90 ? plural(minutes, "minute") : plural(hours, "hour")}`;
}

/** A form's submit handler. */
export const submitting = (submit: () => unknown) => (event: Event) => {
  event.preventDefault();
  submit();
};

export function Problem({ message, children }: { message?: string; children?: ComponentChildren }) {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      {message} {children}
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

interface CardProps {
  title: string;
  lead?: ComponentChildren;
  /** It stands below the page's main card. */
  second?: boolean;
  children?: ComponentChildren;
}

export function Card({ title, lead, second, children }: CardProps) {
  return (
    <section class="card">
      {second ? <h2>{title}</h2> : <h1>{title}</h1>}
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
