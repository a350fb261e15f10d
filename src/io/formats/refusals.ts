// What is no table of posts is refused by what it is, with advice that fits.
import { InputError } from "../../base/errors.ts";

const SNIFFED_BYTES = 4096;
const ONE_A_LINE = "Copy the posts into a spreadsheet or a text file, one to a line.";
const SAVE_AS = "Save it as .xlsx or .csv.";

/** By the extension or the MIME type that `file-type` gives. */
const KINDS: [pattern: RegExp, refusal: string][] = [
  [/^pdf /, "It is a PDF. Ask for the table that it was made from, or copy the posts into a text file, one to a line."],
  [/^(doc[xm]|dot[xm]|rtf|odt) /, `It is a Word or other text document. ${ONE_A_LINE}`],
  [/^(ppt[xm]|odp) /, `It is a presentation. ${ONE_A_LINE}`],
  [/^ods /, `It is an OpenDocument spreadsheet (ods). ${SAVE_AS}`],
  [/^cfb /, `It is an old Word or Excel file, or a password-protected workbook. ${SAVE_AS}`],
  [/^(sav|sqlite|arrow|avro) /, "It is a data file of another program. Export the table as CSV or Parquet."],
  [/^(zip|rar|7z|tar|bz2|xz|lz4) /, "It is an archive. Unpack it first, and name the file of posts in it."],
  [/ image\//, `It is a picture, and Tonemill reads no text from pictures. ${ONE_A_LINE}`],
  [/ (audio|video)\//, "It is a recording. Give a transcript, with one utterance to a line."],
];

/** Text may begin like any signature ("BMW…", "GIFs…"), so only bytes that text lacks make it worth a look. */
export async function refuseBinary(bytes: Buffer): Promise<void> {
  const start = bytes.toString("latin1", 0, SNIFFED_BYTES);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
  if (!/^(?!\xff\xfe|\xfe\xff)(%PDF-|\{\\rtf|[\s\S]*[\x00-\x08])/.test(start)) return;
  const type = await (await import("file-type")).fileTypeFromBuffer(bytes).catch(() => undefined);
  if (!type) return;
  const refusal = KINDS.find(([pattern]) => pattern.test(`${type.ext} ${type.mime}`))?.[1];
  throw new InputError(refusal ?? `It is a .${type.ext} file, not a table. Give CSV, JSON, Parquet, xlsx or text.`);
}

const HTML = /^\s*(<(!doctype html|html|head|body|meta|table|style)\b|MIME-Version:[\s\S]*text\/html)/i;
/** Elements within elements. A post may begin with `<user>` or `<b>`, but it closes no such pair on a later line. */
const XML = /^\s*(<\?xml|<svg\b|<([\w:-]+)[^<>]*>\s*<([\w:-]+)[^<>]*>(?![^\n]*<\/\2>[^\n]*\n\s*\S)[\s\S]*<\/\3>)/i;

export function refuseMarkup(text: string): void {
  if (!/^\s*(<|MIME)/.test(text)) return;
  const opening = text.replace(/^(\s*<!--[\s\S]*?-->)+/, "");
  if (HTML.test(opening.replace(/^\s*<\?xml[^>]*>/, ""))) {
    throw new InputError(`It is HTML, whatever its name says. Open it in a spreadsheet. ${SAVE_AS}`);
  }
  if (XML.test(opening)) {
    throw new InputError(
      "It is XML. Export the posts as CSV or JSON, or open it in a spreadsheet and save it as .xlsx.",
    );
  }
}
