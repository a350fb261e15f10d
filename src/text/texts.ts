// Many texts: as strings, or still as the bytes of a file, which the kernel reads with no string made.

export interface EncodedTexts {
  length: number;
  /** UTF-8. */
  bytes: Uint8Array;
  /** A start and an end for each text. A start below 0 marks a text that only `decode` can give. */
  spans: Int32Array;
  /** `CSV_CELL` or `JSON_STRING`. */
  escaping: number;
  decode(row: number): string;
}

export type Texts = readonly string[] | EncodedTexts;

export function textAt(texts: Texts, row: number): string {
  return "spans" in texts ? texts.decode(row) : texts[row];
}

export function stringsOf(texts: Texts): readonly string[] {
  if (!("spans" in texts)) return texts;
  const strings = new Array<string>(texts.length);
  for (let row = 0; row < strings.length; row++) strings[row] = texts.decode(row);
  return strings;
}
