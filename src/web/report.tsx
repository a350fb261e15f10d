import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pathOf } from "./api.ts";
import { count, linkTo, type StepProps } from "./parts.tsx";
import { Posts, type Selection } from "./posts.tsx";

const FACETS = ["label", "period", "day", "country", "region", "term", "emotion", "aspect", "column", "group"] as const;
const MARKS = FACETS.map((facet) => `[data-${facet}]`).join();
/** In a chart with more marks than this, a stop at each would trap the keyboard. */
const MOST_TAB_STOPS = 60;

function selectionAt(target: Element): Selection | undefined {
  if (!target.closest(MARKS)) return undefined;
  const values = FACETS.map((facet) => [facet, target.closest(`[data-${facet}]`)?.getAttribute(`data-${facet}`)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** The report is the same file that is downloaded. Its marks are made clickable from outside. */
function linkMarks(page: Document, open: (selection: Selection) => void): void {
  for (const chart of page.querySelectorAll("svg, table")) {
    const marks = chart.querySelectorAll<SVGElement>(MARKS);
    for (const mark of marks) {
      mark.style.cursor = "pointer";
      if (marks.length <= MOST_TAB_STOPS) mark.tabIndex = 0;
    }
  }
  const choose = (event: Event) => {
    const selection = selectionAt(event.target as Element);
    if (!selection) return;
    // The same key press would otherwise go on to the dialog's Close button.
    event.preventDefault();
    open(selection);
  };
  page.addEventListener("click", choose);
  page.addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
}

export function Report({ study, results }: StepProps) {
  const [selection, setSelection] = useState<Selection>();
  const holder = useRef<HTMLDivElement>(null);

  // A newer report loads out of sight, then takes the old one's place and scroll position.
  useLayoutEffect(() => {
    const frame = Object.assign(document.createElement("iframe"), { title: "Report", className: "loading" });
    frame.src = pathOf(study, "/files/report");
    frame.onload = () => {
      const old = holder.current?.querySelector<HTMLIFrameElement>("iframe:not(.loading)");
      if (old && old !== frame) {
        frame.contentWindow?.scrollTo({ top: old.contentWindow?.scrollY, behavior: "instant" });
        old.remove();
      }
      frame.className = "";
      if (frame.contentDocument) linkMarks(frame.contentDocument, setSelection);
    };
    holder.current?.append(frame);
    return () => frame.className && frame.remove();
  }, [results.madeAt]);

  return (
    <>
      <div class="toolbar">
        <p>
          {study.live && (
            <span class="live" role="status">
              Live · {count(results.read)} posts
            </span>
          )}{" "}
          Click a chart to read its posts.
        </p>
        <button type="button" onClick={() => setSelection({})}>
          Browse posts
        </button>
        {!results.estimated && !study.live && (
          <a class="button primary" href={linkTo(study, study.sampled ? "estimate" : "label")}>
            Correct the shares
          </a>
        )}
      </div>
      <div class="report" ref={holder} />
      {selection && <Posts {...{ study, results, selection }} onClose={() => setSelection(undefined)} />}
    </>
  );
}
