// Sends a label, and sees to it that its giver hears of a failure even after leaving the page.
import { useState } from "preact/hooks";
import { call, type Failure, pathOf, type Study } from "./api.ts";
import { useWindowEvent } from "./hooks.ts";
import { linkTo, Problem } from "./parts.tsx";

const UNCONFIRMED = "unconfirmed-label:";
const CHANGED = "lost-labels";

interface Notice {
  id: string;
  message: string;
}

/** It starts with the labels that were on their way when a page was closed. */
const lost = new Map<string, Notice>(
  Object.entries(localStorage).flatMap(([key, value]) =>
    key.startsWith(UNCONFIRMED) ? [[key, JSON.parse(value)]] : [],
  ),
);

function forget(key: string): void {
  localStorage.removeItem(key);
  if (lost.delete(key)) dispatchEvent(new Event(CHANGED));
}

interface Giving {
  study: Study;
  text: string;
  row: number;
  /** The post's place in the sample, from 1. */
  position: number;
  label: string;
  was: string | null;
}

/** `canTell` says whether the caller is still there to show a failure. */
export async function saveLabel({ study, text, row, position, label, was }: Giving, canTell: () => boolean) {
  const path = pathOf(study, `/sample/${row}`, { text });
  const key = UNCONFIRMED + path;
  const notice = (outcome: string) => ({
    id: study.id,
    message: `Your label “${label || "Can't tell"}” for post ${position} of ${study.name} ${outcome}`,
  });
  localStorage.setItem(key, JSON.stringify(notice("may not have been saved, since the page closed first.")));
  try {
    await call("PUT", path, { label, was }, { keepalive: true });
    forget(key);
  } catch (error) {
    if (canTell()) forget(key);
    else lost.set(key, notice(`was not saved. ${(error as Failure).message}`));
    dispatchEvent(new Event(CHANGED));
    throw error;
  }
}

export function LostLabels() {
  const [, setTurn] = useState(0);
  useWindowEvent(CHANGED, () => setTurn((last) => last + 1));
  return (
    <>
      {[...lost].map(([key, notice]) => (
        <Problem key={key} message={notice.message}>
          <a href={linkTo(notice, "label")}>Go to the sample</a>{" "}
          <button type="button" class="quiet" onClick={() => forget(key)}>
            Dismiss
          </button>
        </Problem>
      ))}
    </>
  );
}
