// The report is the same file that is downloaded. Its marks are made clickable, and reachable by key, from outside.
import type { PostQuery } from "../studies/views.ts";

/** The posts behind a mark, such as `{ label: "negative", country: "KE" }`. */
export type Selection = Omit<PostQuery, "after">;

const FACETS = ["label", "period", "day", "country", "region", "term", "emotion", "aspect", "theme", "column", "group"];
const MARKS = FACETS.map((facet) => `[data-${facet}]`).join();
const MOVES: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

function selectionAt(mark: Element): Selection {
  const tag = (name: string) => mark.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
  return { ...Object.fromEntries(FACETS.map((facet) => [facet, tag(facet)])), text: tag("question") };
}

/** A chart is one tab stop, however many marks it has. The arrows move among them. */
function linkChart(chart: Element): void {
  const marks = [...chart.querySelectorAll<SVGElement>(MARKS)].filter((mark) => !mark.querySelector(MARKS));
  if (!marks.length) return;
  // An image can have no parts.
  chart.closest("[role=img]")?.setAttribute("role", "group");
  // Plot names its layers, such as "rule", which says nothing to a reader.
  for (const layer of chart.querySelectorAll("g[aria-label]")) layer.removeAttribute("aria-label");
  for (const mark of marks) {
    mark.style.cursor = "pointer";
    mark.tabIndex = mark === marks[0] ? 0 : -1;
    if (chart.localName !== "svg") continue;
    mark.setAttribute("role", "button");
    if (!mark.textContent) mark.setAttribute("aria-label", Object.values(selectionAt(mark)).filter(Boolean).join(", "));
  }
  chart.addEventListener("keydown", (event) => {
    const [from, move] = [marks.indexOf(event.target as SVGElement), MOVES[(event as KeyboardEvent).key]];
    if (from < 0 || !move) return;
    event.preventDefault();
    const to = marks[Math.max(0, Math.min(marks.length - 1, from + move))];
    for (const mark of marks) mark.tabIndex = mark === to ? 0 : -1;
    to.focus();
  });
}

export function linkMarks(page: Document, open: (selection: Selection, mark: SVGElement) => void): void {
  for (const chart of page.querySelectorAll("svg, table")) linkChart(chart);
  const choose = (event: Event) => {
    const mark = (event.target as Element).closest<SVGElement>(MARKS);
    if (!mark) return;
    // The same key press would otherwise go on to the dialog's Close button.
    event.preventDefault();
    open(selectionAt(mark), mark);
  };
  page.addEventListener("click", choose);
  page.addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
}
