import { choice, type OptionsOf, onProgress, path, text, threads, toggleOrPath } from "../base/options.ts";

export const model = path("model", "a built-in name, a file, a folder or hf:owner/name", { short: "m" });

/** How to run a model, as opposed to which. */
export const runOptions = {
  device: text("device", "where a network runs, such as cpu or cuda", { incidental: true }),
  precision: choice(["fp32", "int8"], "of a transformer's weights"),
  threads,
  onProgress,
};

/** The models that run beside the one for sentiment. */
export const besideOptions = {
  emotions: toggleOrPath("lexicon", "add tm_emotions; a lexicon in NRC's layout replaces the built-in model"),
  aspects: toggleOrPath("model", "add tm_aspects: what is praised or blamed"),
};

export type RunOptions = OptionsOf<typeof runOptions>;
