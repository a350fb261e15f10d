import { once } from "node:events";
import { type Command, Option } from "commander";
import { DEFAULT_PORT, DEFAULT_UPLOAD_MB, type ServeOptions, serve } from "../../server/serve.ts";
import { addJsonFlag, addThreadsFlag, commaList, wholeNumber } from "../old-flags.ts";
import { stopSignal } from "../stop-signal.ts";
import { print, tell } from "../terminal.ts";

type Flags = ServeOptions & { model?: string[]; allowHost?: string[]; json?: boolean };

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function define(command: Command): void {
  command
    .option("--port <number>", `0 takes any free port (default: ${DEFAULT_PORT})`, wholeNumber(0))
    .option("--follow <file>", "keep a report current while the file grows")
    .option("--data <folder>", "where uploads, results and labels are kept (default: ~/.tonemill/studies)")
    .option("-m, --model <model>", "repeat it to load several; the app uses the first", repeated)
    .option("--emotions", "add emotions to the API's answers")
    .option("--aspects", "add aspects to the API's answers")
    .option("--device <device>", "where a transformer runs, such as cpu or cuda")
    .addOption(new Option("--precision <precision>", "of a transformer's weights").choices(["fp32", "int8"]))
    .option("--host <address>", "any but loopback needs TONEMILL_TOKEN (default: 127.0.0.1)")
    .option("--allow-host <names>", "further names by which the server is reached", commaList)
    .option("--max-upload-mb <size>", `the largest upload (default: ${DEFAULT_UPLOAD_MB})`, wholeNumber(1));
  addJsonFlag(addThreadsFlag(command)).action(async ({ model, allowHost, json, ...flags }: Flags) => {
    const onError = (error: Error) => tell(`tonemill: ${error.message}`);
    const { url, close } = await serve({ ...flags, models: model, allowHosts: allowHost, onError });
    const stopped = once(stopSignal(), "abort");
    print(json ? JSON.stringify({ url }) : url);
    tell("Tonemill is ready: open that address in your browser. Ctrl+C stops it, and your work is kept.");
    await stopped;
    await close();
  });
}
