// Only the schema: the function is in server/serve.ts, since the server stands on the other commands.
import * as z from "zod/mini";
import { callback, list, option, path, text, threads, toggleOrPath, wholeNumber } from "../base/options.ts";
import { runOptions } from "../models/options.ts";
import { themeOptions } from "../themes/options.ts";

export const DEFAULT_PORT = 7878;
export const DEFAULT_UPLOAD_MB = 2048;

export const serveSchema = z.strictObject({
  port: option(z.int().check(z.gte(0), z.lte(65_535)), {
    help: `0 takes any free port (default: ${DEFAULT_PORT})`,
    expects: "a whole number from 0 to 65535",
    placeholder: "number",
    typed: "number",
  }),
  follow: path("file", "keep a report current while the file grows"),
  data: path("folder", "where uploads, results and labels are kept (default: ~/.tonemill/studies)"),
  models: list("model", "repeat it to load several; the app uses the first", { short: "m", typed: "repeated" }),
  emotions: toggleOrPath("lexicon", "add emotions to the API's answers"),
  aspects: toggleOrPath("model", "add aspects to the API's answers"),
  themeEncoder: themeOptions.themeEncoder,
  device: runOptions.device,
  precision: runOptions.precision,
  threads,
  host: text("address", "any but loopback needs TONEMILL_TOKEN (default: 127.0.0.1)"),
  allowHosts: list("names", "further names by which the server is reached, such as a proxy's"),
  maxUploadMb: wholeNumber("size", 1, `the largest upload (default: ${DEFAULT_UPLOAD_MB})`),
  // It has no flag, since other accounts can read a command line.
  token: option(z.string(), { help: "guards every route (default: TONEMILL_TOKEN)", expects: "text" }),
  onError: callback<(error: Error) => void>("hears of failures that are no fault of a request"),
});

export type ServeOptions = z.infer<typeof serveSchema>;
