import { useState } from "preact/hooks";
import { formatCount, plural } from "../base/wording.ts";
import type { StudyList } from "../studies/study-view.ts";
import { call, pathOf, STUDIES, type Study, upload } from "./api.ts";
import { copyNote } from "./copy.tsx";
import { Frame } from "./frame.tsx";
import { useAction, useReply, useWindowEvent } from "./hooks.ts";
import { dateAndTime, linkTo, Problem } from "./parts.tsx";

const STAGES = { uploaded: "Not analyzed yet", analyzing: "Analyzing…", failed: "Needs attention" };

function DropZone({ limit = Infinity }: { limit?: number }) {
  const action = useAction();
  const [sent, setSent] = useState(0);
  const [hovered, setHovered] = useState(false);
  const send = (files?: FileList | null) => {
    const [file, another] = files ?? [];
    if (!file || action.busy) return;
    action.run(async () => {
      if (another) throw new Error("Add one file at a time.");
      if (!file.size) throw new Error(`${file.name} is empty.`);
      if (file.size > limit)
        throw new Error(`${file.name} is larger than the limit of ${formatCount(limit / 2 ** 20)} MB.`);
      location.hash = linkTo(await upload(file, setSent), "columns");
    });
  };
  useWindowEvent("dragover", () => setHovered(true));
  useWindowEvent("dragleave", () => setHovered(false));
  useWindowEvent("drop", (event: DragEvent) => {
    setHovered(false);
    send(event.dataTransfer?.files);
  });
  return (
    <>
      <label class={hovered ? "drop hovered" : "drop"}>
        <input
          type="file"
          disabled={action.busy}
          onChange={({ currentTarget }) => {
            send(currentTarget.files);
            currentTarget.value = "";
          }}
        />
        <b>{action.busy ? "Adding your file…" : "Drop a file of posts or reviews here"}</b>
        {action.busy ? (
          <progress value={sent} aria-label="Sent so far" />
        ) : (
          <span class="button primary">Choose a file</span>
        )}
        <small>CSV, Excel, JSON, Parquet or plain text, with one post in each row</small>
      </label>
      <Problem message={action.error} />
    </>
  );
}

function StudyRow({ study, onRemoved }: { study: Study; onRemoved(): void }) {
  const action = useAction();
  const labelled = study.samples.reduce((sum, sample) => sum + sample.labelled, 0);
  const labels = labelled ? plural(labelled, "label") : "no labels";
  const remove = () => {
    if (confirm(`Delete ${study.name} from Tonemill? It has ${labels}. Your own file is not touched.`))
      action.run(() => call("DELETE", pathOf(study)).then(onRemoved));
  };
  const facts = [
    study.results?.sheet && `Sheet “${study.results.sheet}”`,
    study.results && `${plural(study.results.scored, "post")} scored`,
    study.stage !== "ready" && !(study.live && study.results) && STAGES[study.stage],
    !study.live && labels,
    copyNote(study) ?? dateAndTime(study.createdAt),
  ];
  return (
    <li>
      <a href={linkTo(study)}>
        <b>{study.name}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </a>
      {study.live ? (
        <span class="live">Live</span>
      ) : (
        <button type="button" class="quiet" aria-label={`Delete ${study.name}`} onClick={remove}>
          Delete
        </button>
      )}
      <Problem message={action.error} />
    </li>
  );
}

export function Home() {
  const reply = useReply<StudyList>(STUDIES, { refreshMs: () => 2000 });
  const { studies = [], unreadable = [] } = reply.value ?? {};
  return (
    <Frame>
      <div class="hero">
        <h1>What do people feel?</h1>
        <p class="lead">See what a file of posts feels, about what, where and when, and how far to trust the answer.</p>
      </div>
      <Problem message={reply.error?.message} />
      {unreadable.map(({ folder, reason }) => (
        <Problem key={folder} message={`The folder ${folder} cannot be opened, and is left as it is. ${reason}`} />
      ))}
      <DropZone limit={reply.value?.maxUploadBytes} />
      {studies.length > 0 ? (
        <>
          <h2>Your files</h2>
          <ul class="rows card">
            {studies.map((study) => (
              <StudyRow key={study.id} study={study} onRemoved={reply.reload} />
            ))}
          </ul>
        </>
      ) : (
        <ol class="how">
          <li>
            <b>Add a file</b> It stays on the computer that runs Tonemill.
          </li>
          <li>
            <b>Explore the report</b> Click a chart to read the posts behind it.
          </li>
          <li>
            <b>Label a sample</b> Your labels correct the model's mistakes, and give a margin of error.
          </li>
        </ol>
      )}
    </Frame>
  );
}
