// A workbook's sheets, and what all of them share: texts and number formats.
import { posix } from "node:path";
import type { CellType } from "../../columns/types.ts";
import { type Archive, decodeXml, type XmlHandlers } from "./archive.ts";
import { builtInFormat, typeOfFormat } from "./cells.ts";

export const WORKBOOK_PART = "xl/workbook.xml";
const DAYS_FROM_1900_TO_1904 = 1462;

export interface Workbook {
  archive: Archive;
  sheets: { name: string; hidden: boolean; part: string }[];
  texts: string[];
  /** For each style. */
  types: CellType[];
  daysAhead: number;
}

/** Gathers the runs of a text, less the readings that Japanese ones carry. */
export class TextGatherer implements XmlHandlers {
  private gathered = "";
  private inText = false;
  private inReading = false;

  open = (name: string) => {
    if (name === "rPh") this.inReading = true;
    this.inText = !this.inReading && (name === "t" || name === "v");
  };
  close = (name: string) => {
    if (name === "rPh") this.inReading = false;
    this.inText = false;
  };
  text = (text: string) => {
    if (this.inText) this.gathered += text;
  };

  /** XML cannot hold control characters, so workbooks spell them `_x0001_`. */
  take(): string {
    const { gathered } = this;
    this.gathered = "";
    if (!gathered.includes("_x")) return gathered;
    return gathered.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

export async function openWorkbook(archive: Archive): Promise<Workbook> {
  archive.refuseIfTooLarge();
  const links: { id: string; type: string; part: string }[] = [];
  await archive.parse("xl/_rels/workbook.xml.rels", {
    open(name, attributes) {
      if (name !== "Relationship") return;
      const { Id, Type = "", Target } = attributes();
      links.push({ id: Id, type: posix.basename(Type), part: posix.resolve("/xl", decodeXml(Target)).slice(1) });
    },
  });
  const workbook: Workbook = { archive, sheets: [], texts: [], types: [], daysAhead: 0 };
  await archive.parse(WORKBOOK_PART, {
    open(element, attributes) {
      if (element === "workbookPr" && /^(1|true)$/.test(attributes().date1904))
        workbook.daysAhead = DAYS_FROM_1900_TO_1904;
      if (element !== "sheet") return;
      const { name, state = "visible", ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = links.find((link) => link.id === id && link.type === "worksheet")?.part;
      if (part) workbook.sheets.push({ name: decodeXml(name), hidden: state !== "visible", part });
    },
  });
  if (!workbook.sheets.length) throw new Error("it has no sheet");
  const partOf = (wanted: string) => links.find(({ type, part }) => type === wanted && archive.has(part))?.part;
  const [texts, styles] = [partOf("sharedStrings"), partOf("styles")];
  if (texts) workbook.texts = await readTexts(archive, texts);
  if (styles) workbook.types = await readTypes(archive, styles);
  return workbook;
}

async function readTexts(archive: Archive, part: string): Promise<string[]> {
  const texts: string[] = [];
  const gatherer = new TextGatherer();
  const close = (name: string) => (name === "si" ? texts.push(gatherer.take()) : gatherer.close(name));
  await archive.parse(part, { open: gatherer.open, text: gatherer.text, close });
  return texts;
}

async function readTypes(archive: Archive, part: string): Promise<CellType[]> {
  const formats = new Map<number, string>();
  const types: CellType[] = [];
  let inCellStyles = false;
  await archive.parse(part, {
    open(name, attributes) {
      inCellStyles ||= name === "cellXfs";
      const id = Number(name === "numFmt" || name === "xf" ? attributes().numFmtId : 0);
      if (name === "numFmt") formats.set(id, decodeXml(attributes().formatCode));
      if (name === "xf" && inCellStyles) types.push(typeOfFormat(formats.get(id) ?? builtInFormat(id)));
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return types;
}
