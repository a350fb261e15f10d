// Writes the table of emoji shortcodes from gemoji (MIT): the names of GitHub, Slack and Discord, and Unicode's own,
// which Python's `emoji.demojize` writes. It is source, not an asset, because the tokenizer also runs in browsers.
import { writeFileSync } from "node:fs";
import { gemoji } from "gemoji";

const FORMER_NAMES: Record<string, string[]> = {
  "😡": ["pouting_face"],
  "🤗": ["hugging_face", "hugging"],
  "🤔": ["thinking_face"],
  "🙂": ["slight_smile"],
  "🙁": ["slight_frown"],
  "🙄": ["rolling_eyes"],
  "😵": ["face_with_crossed-out_eyes"],
};

const entries = gemoji
  .filter(({ category }) => category !== "Flags")
  .map(({ emoji, names, description }) => {
    const all = [...names, description.toLowerCase().replaceAll(" ", "_"), ...(FORMER_NAMES[emoji] ?? [])];
    // A repair may not be longer than what it replaces.
    const usable = all.filter((name) => /^[\w+-]+$/.test(name) && name.length + 2 >= emoji.length);
    return [emoji, ...new Set(usable)];
  })
  .filter((entry) => entry.length > 1);

writeFileSync(
  "src/text/repair-shortcodes.ts",
  `// Written by scripts/assets/shortcodes.ts. One string costs nothing at start-up: each emoji, and then its names.
export const SHORTCODES: string =
  ${JSON.stringify(entries.map((entry) => entry.join(" ")).join(","))};
`,
);
