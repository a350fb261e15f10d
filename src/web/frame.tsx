import type { ComponentChildren } from "preact";
import { call, SESSION, SIGNED_OUT } from "./api.ts";
import { useAction } from "./hooks.ts";
import { Problem } from "./parts.tsx";
import { LostLabels } from "./saving.tsx";

interface FrameProps {
  /** The open file's name, and the links to its steps. */
  title?: string;
  steps?: ComponentChildren;
  /** Lets the content fill the window. */
  wide?: boolean;
  signedOut?: boolean;
  children: ComponentChildren;
}

export function Frame({ title, steps, wide, signedOut, children }: FrameProps) {
  document.title = title ? `${title} · Tonemill` : "Tonemill";
  const action = useAction();
  const signOut = () => action.run(() => call("DELETE", SESSION).then(() => dispatchEvent(new Event(SIGNED_OUT))));
  return (
    <>
      <header class="top">
        <a class="brand" href="#/" title="All your files">
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <rect x="1" y="9" width="5" height="10" rx="1.5" fill="#d55e00" />
            <rect x="7.5" y="5" width="5" height="14" rx="1.5" fill="#9aa3ae" />
            <rect x="14" y="1" width="5" height="18" rx="1.5" fill="#0072b2" />
          </svg>
          Tonemill
        </a>
        {title && <span class="file">{title}</span>}
        {steps && <nav aria-label="Steps">{steps}</nav>}
        {!signedOut && (
          <button type="button" class="quiet sign-out" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      <main class={wide ? "wide" : "page"} tabIndex={-1}>
        <Problem message={action.error && `You are still signed in. ${action.error}`} />
        <LostLabels />
        {children}
      </main>
    </>
  );
}
