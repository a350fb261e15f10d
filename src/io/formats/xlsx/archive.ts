// The XML parts of a workbook, parsed as they are unpacked and checked against their checksums.
import { crc32 } from "node:zlib";
import { Parser } from "saxen";
import { type Entry, fromBufferPromise, type ZipFile } from "yauzl";
import { decodeEntities } from "../../../base/entities.ts";
import { InputError } from "../../../base/errors.ts";
import { MAX_UNPACKED_XLSX_BYTES, megabytes } from "../../limits.ts";

/** Names come without their namespace prefix, and values with their entities decoded. */
export interface XmlHandlers {
  open?(name: string, attributes: () => Record<string, string>): void;
  close?(name: string): void;
  text?(text: string): void;
  /** True stops the reading. */
  isDone?(): boolean;
}

const local = (name: string) => name.slice(name.indexOf(":") + 1);

export function decodeXml(text = ""): string {
  return text.includes("&") ? decodeEntities(text) : text;
}

export function workbookTooLarge(): InputError {
  const message = `It unpacks to more than the limit of ${megabytes(MAX_UNPACKED_XLSX_BYTES)}. Save it as CSV.`;
  return new InputError(message, { code: "over_limit" });
}

export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(bytes: Buffer): Promise<Archive> {
    const zip = await fromBufferPromise(bytes);
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
    return new Archive(zip, entries);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  /** The sizes are those that the archive declares, and the library refuses a part that exceeds its own. */
  refuseIfTooLarge(): void {
    const parts = [...this.entries].filter(([name]) => /\.(xml|rels)$/.test(name));
    const total = parts.reduce((sum, [, { uncompressedSize }]) => sum + uncompressedSize, 0);
    if (total > MAX_UNPACKED_XLSX_BYTES) throw workbookTooLarge();
  }

  async parse(part: string, { open, close, text, isDone }: XmlHandlers): Promise<void> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw new Error(`it lacks its part ${part}`);
    const parser = new Parser();
    if (open) parser.on("openTag", (name, attributes) => open(local(name), attributes));
    if (close) parser.on("closeTag", (name) => close(local(name)));
    if (text) parser.on("text", (written) => text(decodeXml(written))).on("cdata", text);
    const decoder = new TextDecoder();
    let checksum = 0;
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      parser.write(decoder.decode(chunk, { stream: true }));
      if (isDone?.()) return;
    }
    if (checksum !== entry.crc32) throw new Error(`the checksum of ${part} fails`);
    parser.end();
  }
}
