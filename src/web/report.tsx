import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plural } from "../base/wording.ts";
import { pathOf } from "./api.ts";
import { RETRY_MS } from "./hooks.ts";
import { linkMarks, type Selection } from "./marks.ts";
import { inAppWords } from "./option-names.ts";
import { linkTo, Problem, type StepProps, Waiting } from "./parts.tsx";
import { Posts } from "./posts.tsx";

/** A newer report loads out of sight, then takes the old one's place and scroll position. Returns the way to give up. */
function loadReport(holder: HTMLElement, path: string, onShown: (page: Document) => void): () => void {
  const frame = Object.assign(document.createElement("iframe"), { title: "Report", className: "loading", src: path });
  let retry: ReturnType<typeof setTimeout>;
  const tryAgain = () => {
    clearTimeout(retry);
    retry = setTimeout(() => frame.contentWindow?.location.replace(path), RETRY_MS);
  };
  frame.onload = () => {
    const page = frame.contentDocument;
    // Anything else is a refusal, or the browser's own error page.
    if (!page?.querySelector("main")) return tryAgain();
    const old = holder.querySelector<HTMLIFrameElement>("iframe:not(.loading)");
    if (old && old !== frame) {
      frame.contentWindow?.scrollTo({ top: old.contentWindow?.scrollY, behavior: "instant" });
      old.remove();
    }
    frame.className = "";
    onShown(page);
  };
  holder.append(frame);
  return () => {
    clearTimeout(retry);
    if (frame.className) frame.remove();
  };
}

export function Report({ study, results }: StepProps) {
  const [opened, setOpened] = useState<{ selection: Selection; from: { focus(): void } }>();
  const [isShown, setIsShown] = useState(false);
  // Taking in labels reads every row, so those from another tab wait to be asked for.
  const [labelsHash, setLabelsHash] = useState(study.labelsHash);
  const holder = useRef<HTMLDivElement>(null);
  // The report holds still while the posts of one of its marks are being read.
  const madeAt = useRef(results.madeAt);
  if (!opened) madeAt.current = results.madeAt;

  useLayoutEffect(
    () =>
      loadReport(holder.current as HTMLElement, pathOf(study, "/files/report"), (page) => {
        linkMarks(page, (selection, from) => setOpened({ selection, from }));
        setIsShown(true);
      }),
    [madeAt.current, labelsHash],
  );
  const close = () => {
    opened?.from.focus();
    setOpened(undefined);
  };
  const hasLabels = study.samples.some(({ current, labelled }) => current && labelled);

  return (
    <>
      <div class="toolbar">
        <p>
          {study.live && (
            <span class="live" role="status">
              Live · {plural(results.scored, "post")}
            </span>
          )}{" "}
          Click a chart to read its posts, or use the arrow keys and Enter.
        </p>
        {hasLabels && labelsHash !== study.labelsHash && (
          <button type="button" onClick={() => setLabelsHash(study.labelsHash)}>
            Take in the new labels
          </button>
        )}
        <button type="button" onClick={(event) => setOpened({ selection: {}, from: event.currentTarget })}>
          Browse posts
        </button>
        {!hasLabels && !study.live && (
          <a class="button primary" href={linkTo(study, "label")}>
            Correct the shares
          </a>
        )}
      </div>
      <Problem
        message={results.uncorrected && `Your labels are not in this report. ${inAppWords(results.uncorrected)}`}
      />
      {!isShown && <Waiting>Opening the report…</Waiting>}
      <div class="report" ref={holder} />
      {opened && <Posts {...{ study, results }} selection={opened.selection} onClose={close} />}
    </>
  );
}
