import type { Command } from "commander";
import { formatCount } from "../../base/wording.ts";
import { SERVICES, type Service } from "../../collect/feed.ts";
import { type CollectOptions, collect, collectSchema } from "../../commands/collect.ts";
import { addFlags, type Flags } from "../flags.ts";
import { stopSignal } from "../stop-signal.ts";
import { printJson, tell, withProgress } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, collectSchema)
    .argument("<service>", SERVICES.join(", "))
    .addHelpText("after", "\nTokens come from X_BEARER_TOKEN and, if the server needs one, MASTODON_ACCESS_TOKEN.")
    .action(async (service: Service, { json, ...flags }: Flags<CollectOptions>) => {
      const { output = "-" } = flags;
      const piped = output === "-";
      const options = { ...flags, signal: stopSignal(), onNotice: tell };
      const result = await (piped
        ? collect(service, options)
        : withProgress((onProgress) => collect(service, { ...options, onProgress })));
      if (json) return piped ? tell(JSON.stringify(result)) : printJson(result);
      const { saved, edited, deleted, gaps, total, stoppedBy } = result;
      const holds = piped ? "" : ` ${output} holds ${formatCount(total)}.`;
      tell(`Posts saved: ${formatCount(saved)}, edited: ${edited}, deleted: ${deleted}. Gaps: ${gaps.length}.${holds}`);
      if (stoppedBy === "count" && !saved) tell("Earlier runs had reached --max-posts. Raise it to collect more.");
    });
}
