import { pathOf } from "./api.ts";
import { Card, linkTo, type StepProps } from "./parts.tsx";

export function Downloads({ study, results }: StepProps) {
  const files = [
    ["report", "report.html", "Report", "One page to keep or send on. It works offline, and quotes no post."],
    ["scored", results.scoredFile, "Scored posts", "Every row of your file, with its label beside it."],
    results.estimated && ["estimate", "estimate.csv", "Corrected shares", "The estimates and their 95% intervals."],
    study.sampled && ["labels", "labels.csv", "Your labels", "The sample, with the labels you have given."],
    ["summary", "summary.json", "Summary", "The report's numbers, for other programs."],
  ].filter((file) => file !== false);
  return (
    <Card title="Download the results">
      {study.sampled && !results.estimated && (
        <p class="muted">
          Your latest labels are not in the report yet. <a href={linkTo(study, "estimate")}>Correct the shares</a>{" "}
          first.
        </p>
      )}
      <ul class="rows">
        {files.map(([file, name, title, about]) => (
          <li key={file}>
            <div>
              <b>{title}</b>
              <small>{about}</small>
            </div>
            <a class="button" href={pathOf(study, `/files/${file}`)} download={name}>
              {name}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
