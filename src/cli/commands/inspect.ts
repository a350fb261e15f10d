import type { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { asFlag } from "../../base/options.ts";
import { shorten } from "../../base/wording.ts";
import { type InspectOptions, inspect, inspectSchema } from "../../commands/inspect.ts";
import { addFlags, type Flags } from "../flags.ts";
import { formatTable, print, printJson } from "../terminal.ts";

const SHOWN_ROLES = [
  "text",
  "title",
  "label",
  "time",
  "clock",
  "place",
  "country",
  "lat",
  "lon",
  "id",
  "repost",
] as const;
const SHOWN_CHARACTERS = 70;

export function define(command: Command): void {
  command.argument("<input>", "a file, or - for standard input");
  addFlags(command, inspectSchema).action(async (input: string, { json, ...options }: Flags<InspectOptions>) => {
    const found = await inspect(input, options);
    found.questions = found.undecided.map((question) => new InputError(question.parts).worded(asFlag));
    if (json) return printJson(found);
    const traits = [found.export, found.compression, found.header === false && "no header"];
    const delimiter = found.delimiter && `separated by ${found.delimiter === "\t" ? "tabs" : `"${found.delimiter}"`}`;
    const facts = [
      ["Format", [found.format, delimiter, ...traits].filter(Boolean).join(", ")],
      ["Encoding", found.encoding],
      [
        "Sheets",
        found.sheets
          ?.map(({ name, hidden }) => name + (name === found.sheet ? " (shown)" : hidden ? " (hidden)" : ""))
          .join(", "),
      ],
      ["Columns", found.columns.join(", ")],
      ...SHOWN_ROLES.map((role) => [`  ${role}`, found.roles[role]?.join(", else ")]),
      ["Date order", found.dateOrder],
      ["Time zone", found.roles.time && `${found.timeZone}, where a time names none`],
    ];
    for (const [name = "", value] of facts) if (value) print(`${name.padEnd(12)}${value}`);

    const parts = (["line", "time", "place", "label", "text", "problem"] as const).filter((part) =>
      found.sample.some((row) => row[part]),
    );
    const rows = found.sample.map((row) => parts.map((part) => shorten(String(row[part] ?? ""), SHOWN_CHARACTERS)));
    print(rows.length ? `\n${formatTable([parts, ...rows])}` : "\nIt has no rows.");
    for (const remark of [...found.notes, ...found.questions]) print(`\n${remark}`);
  });
}
