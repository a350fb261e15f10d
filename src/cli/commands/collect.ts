import { Argument, type Command, InvalidArgumentError } from "commander";
import { type CollectOptions, collect } from "../../collect/collect.ts";
import { SERVICES, type Service } from "../../collect/feed.ts";
import { addJsonFlag, commaList, wholeNumber } from "../old-flags.ts";
import { stopSignal } from "../stop-signal.ts";
import { printJson, tell, withProgress } from "../terminal.ts";

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 };

type Flags = Omit<CollectOptions, "output"> & {
  output?: string;
  keyword?: string[];
  lang?: string[];
  tag?: string[];
  duration?: number;
  json?: boolean;
};

function duration(value: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([smhd])?$/.exec(value) ?? [];
  if (!Number(amount)) throw new InvalidArgumentError("Give a time such as 90s, 30m, 2h or 7d.");
  return Number(amount) * SECONDS[(unit ?? "s") as keyof typeof SECONDS];
}

export function define(command: Command): void {
  command
    .addArgument(new Argument("<service>").choices(SERVICES))
    .option("-o, --output <file>", "a .jsonl file, continued if it exists (default: standard output)")
    .option("-k, --keyword <words>", "keep posts that hold any of these words or phrases: a,b or repeated", commaList)
    .option("--lang <codes>", "keep posts in these languages, such as en,es", commaList)
    .option("--max-posts <n>", "stop at this many posts, counting earlier runs (required for X)", wholeNumber(1))
    .option("--duration <time>", "stop after this long, such as 90s, 30m, 2h or 7d", duration)
    .option("--server <address>", "the server to read from (required for Mastodon)")
    .option("--tag <hashtags>", "Mastodon: read these hashtags, not the public timeline", commaList)
    .option("--local", "Mastodon: only the server's own posts")
    .option("--search", "X: search the last seven days, instead of listening")
    .option("--query <query>", "X: a query in X's syntax, instead of keywords")
    .option("--recheck", "X and Mastodon: only remove the saved posts that have been deleted")
    .option("--cursor <file>", "where to keep the position (default: beside the output file)")
    .addHelpText("after", "\nTokens come from X_BEARER_TOKEN and, if the server needs one, MASTODON_ACCESS_TOKEN.");
  addJsonFlag(command);
  command.action(async (service: Service, { output = "-", keyword, lang, tag, duration, json, ...flags }: Flags) => {
    const piped = output === "-";
    const options: CollectOptions = {
      ...flags,
      output: piped ? process.stdout : output,
      keywords: keyword,
      languages: lang,
      tags: tag,
      seconds: duration,
      signal: stopSignal(),
      onNotice: tell,
    };
    const result = await (piped
      ? collect(service, options)
      : withProgress((onProgress) => collect(service, { ...options, onProgress })));
    if (json) return piped ? tell(JSON.stringify(result)) : printJson(result);
    const { saved, edited, deleted, gaps, total, stoppedBy } = result;
    const holds = piped ? "" : ` ${output} holds ${total.toLocaleString("en")}.`;
    tell(
      `Posts saved: ${saved.toLocaleString("en")}, edited: ${edited}, deleted: ${deleted}. Gaps: ${gaps.length}.${holds}`,
    );
    if (stoppedBy === "count" && !saved) tell("Earlier runs had reached --max-posts. Raise it to collect more.");
  });
}
