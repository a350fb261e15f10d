import { PADDING } from "./markup.ts";

// Each spelling of a face becomes one token. `~` stands for the padding that a decoded entity leaves before it.
const FACES: [token: string, pattern: string][] = [
  [":'(", String.raw`[:;]~['’]-?\(+`],
  [">:(", String.raw`>:-?[(\[]+`],
  [":)", String.raw`[:=](?:~['’]|[-^o])?[)\]]+|\(-?[:=](?![)(])|\^[_.-]{0,9}\^`],
  [":(", String.raw`[:=;][-o]?\(+|[:=]-?\[|\)-?:(?=\s*$)|;_;`],
  [";)", String.raw`;-?[)\]D]+`],
  [":d", "[:=]-?D+"],
  [":p", "[:=;]-?[pP]+"],
  [":o", ":-?[oO]+"],
  [":*", String.raw`:-?\*+`],
  [":/", String.raw`[:=]-?[/\\|]+|:-?[sS]`],
  ["-_-", "-[_.]{1,9}-|>[_.]~<"],
  ["<3", "<3+"],
  ["</3", String.raw`<[/\\]3+`],
];
const FACE = new RegExp(
  `(?:${FACES.map(([, pattern]) => `(${pattern.replaceAll("~", `${PADDING}{0,12}`)})`).join("|")})(?![A-Za-z0-9])`,
  "y",
);

export const EMOTICONS = FACES.map(([token]) => token);

const FIRST_CHARACTERS = new Uint8Array(128);
for (const character of ":;=<>()^-") FIRST_CHARACTERS[character.charCodeAt(0)] = 1;

/** The emoticon that starts at `start`, if any. */
export function emoticonAt(text: string, start: number): { token: string; end: number } | undefined {
  if (!FIRST_CHARACTERS[text.charCodeAt(start) & 127] || text[start + 1] === " ") return undefined;
  FACE.lastIndex = start;
  const match = FACE.exec(text);
  if (!match) return undefined;
  return { token: EMOTICONS[match.findIndex((face, group) => group > 0 && face) - 1], end: FACE.lastIndex };
}
