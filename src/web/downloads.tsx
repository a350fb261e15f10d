import { call, pathOf } from "./api.ts";
import { useAction } from "./hooks.ts";
import { inAppWords } from "./option-names.ts";
import { Card, Problem, type StepProps, sampleIn } from "./parts.tsx";

export function Downloads({ study, results, text }: StepProps) {
  const action = useAction();
  const sample = sampleIn({ study, text });
  const files = [
    ["report", "report.html", "Report", "One page to keep or send on. It works offline, and quotes no post."],
    ["scored", results.scoredFile, "Scored posts", "Every row of your file, with its label beside it."],
    sample?.labelled &&
      !results.uncorrected && [
        "estimate",
        "estimate.csv",
        "Corrected shares",
        "Overall and for each group, with 95% intervals.",
      ],
    sample && ["labels", "labels.csv", "Your labels", "The sample, with the labels you have given."],
    results.settings.themes && ["themes", "themes.csv", "Themes", "The report's themes, to apply to other files."],
    study.adaptation && ["model", "adapted.tm", "Adapted model", "To score other files with."],
    ["summary", "summary.json", "Summary", "The report's numbers, for other programs."],
  ].filter((file) => Array.isArray(file));
  // A browser would save a refusal as if it were the file, or drop it in silence.
  const download = (event: MouseEvent) => {
    event.preventDefault();
    const link = (event.currentTarget as HTMLAnchorElement).cloneNode() as HTMLAnchorElement;
    action.run(() => call("HEAD", link.href).then(() => link.click()));
  };
  return (
    <Card title="Download the results" lead={sample && "Each file takes in your labels so far."}>
      <Problem message={action.error ?? (results.uncorrected && inAppWords(results.uncorrected))} />
      <ul class="rows" aria-busy={action.busy}>
        {files.map(([file, name, title, about]) => (
          <li key={file}>
            <div>
              <b>{title}</b>
              <small>{about}</small>
            </div>
            <a class="button" href={pathOf(study, `/files/${file}`, { text })} download={name} onClick={download}>
              {name}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
