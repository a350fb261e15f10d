import { type OptionsOf, path, toggleOrPath, wholeNumber } from "../base/options.ts";

export const themeOptions = {
  themes: toggleOrPath("codebook", "find what the posts are about, or apply the themes in a file"),
  themeCount: wholeNumber("count", 1, "how many themes to find (default: 8 to 25, by the number of posts)"),
  themeEncoder: path("model", "the encoder for themes: hf:owner/name or a folder (default: by the posts' language)"),
};

export type ThemeOptions = OptionsOf<typeof themeOptions>;
