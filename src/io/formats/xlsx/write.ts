// Writes a workbook of one sheet as a stream. Loaded on first use.
import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { InputError } from "../../../base/errors.ts";
import { type CellType, isNumeric, type TypedColumn } from "../../columns/types.ts";
import { MAX_COLUMNS } from "../../limits.ts";
import { cellText } from "../json/text.ts";
import { numberOf } from "./cells.ts";

const MAX_SHEET_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
const FIRST_OWN_FORMAT = 164;
/** Higher levels take several times as long, for a file a fifth smaller. */
const COMPRESSION_LEVEL = 2;

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold them, so workbooks spell them `_x0001_`
const UNSAFE = /[&<>"\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/g;

function escapeXml(text: string): string {
  const spelled = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return text.replace(UNSAFE, (character) => ENTITIES[character] ?? spelled(character));
}

function tooLargeForSheet(limit: string): InputError {
  const message = `A workbook holds at most ${limit}. Write .csv, .jsonl or .parquet instead.`;
  return new InputError(message, { code: "over_limit" });
}

/** Every string is stored as text, which a spreadsheet never evaluates. */
export async function writeWorkbook(
  path: string,
  columns: TypedColumn[],
  batches: AsyncIterable<Record<string, unknown>[]>,
) {
  if (columns.length > MAX_COLUMNS) throw tooLargeForSheet(`${MAX_COLUMNS} columns`);
  const formats = [...new Set(["General", ...columns.flatMap(([, , cell]) => cell?.format ?? [])])];
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  // A fixed date makes the same rows give the same bytes.
  const settings = { mtime: new Date(2000, 0), forceDosTimestamp: true, compressionLevel: COMPRESSION_LEVEL };
  for (const [name, xml] of Object.entries(fixedParts(formats)))
    zip.addBuffer(Buffer.from(PROLOG + xml), name, settings);
  const sheet = Readable.from(sheetXml(columns, formats, batches), { objectMode: false });
  zip.addReadStream(
    sheet.on("error", (error) => output.destroy(error)),
    "xl/worksheets/sheet1.xml",
    settings,
  );
  zip.end();
  await pipeline(output, createWriteStream(path, { flush: true }));
}

async function* sheetXml(columns: TypedColumn[], formats: string[], batches: AsyncIterable<Record<string, unknown>[]>) {
  const letters = columns.map((_, column) => columnLetters(column));
  const cellTypes = columns.map(([, , cell]) => cell);
  let number = 1;
  const textCell = (text: string) => {
    if (text.length > MAX_CELL_CHARACTERS)
      throw tooLargeForSheet(`${MAX_CELL_CHARACTERS} characters in a cell, and row ${number - 1} has more`);
    return ` t="inlineStr"><is><t${text === text.trim() ? "" : ' xml:space="preserve"'}>${escapeXml(text)}</t></is>`;
  };
  const typedCell = (text: string, type: CellType) => {
    if (type.kind === "boolean") return /^(true|false)$/.test(text) ? ` t="b"><v>${+(text === "true")}</v>` : undefined;
    const value = numberOf(text, type);
    return value === undefined ? undefined : ` s="${formats.indexOf(type.format)}"><v>${value}</v>`;
  };
  const cellXml = (value: unknown, column: number) => {
    if (typeof value === "number" && isNumeric(columns[column][1])) return `><v>${value}</v>`;
    if (typeof value === "boolean") return ` t="b"><v>${+value}</v>`;
    const [text, type] = [cellText(value), cellTypes[column]];
    return text && ((type && typedCell(text, type)) || textCell(text));
  };
  const rowXml = (cellAt: (name: string, column: number) => string) => {
    if (number > MAX_SHEET_ROWS) throw tooLargeForSheet(`${MAX_SHEET_ROWS} rows`);
    let xml = `<row r="${number}">`;
    for (let column = 0; column < columns.length; column++) {
      const cell = cellAt(columns[column][0], column);
      if (cell) xml += `<c r="${letters[column]}${number}"${cell}</c>`;
    }
    number++;
    return `${xml}</row>`;
  };

  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  // A date in a narrow column shows as ####.
  const widths = `<cols><col min="1" max="${columns.length || 1}" width="20" customWidth="1"/></cols>`;
  const views = `<sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews>`;
  yield `${PROLOG}<worksheet ${MAIN}>${views}${widths}<sheetData>${rowXml(textCell)}`;
  for await (const records of batches) {
    const own = (record: Record<string, unknown>, name: string) => (Object.hasOwn(record, name) ? record[name] : null);
    yield records.map((record) => rowXml((name, column) => cellXml(own(record, name), column))).join("");
  }
  yield "</sheetData></worksheet>";
}

function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

/** Style `n` has the number format `formats[n]`. */
function fixedParts(formats: string[]): Record<string, string> {
  const links = (...targets: [type: string, target: string][]) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
      .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${LINKS}/${type}" Target="${target}"/>`)
      .join("")}</Relationships>`;
  const contentType = (part: string, type: string) =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const list = (name: string, items: string[]) =>
    items.length ? `<${name} count="${items.length}">${items.join("")}</${name}>` : "";
  const idOf = (style: number) => style && FIRST_OWN_FORMAT + style - 1;
  const style = (id: number) => `<xf numFmtId="${id}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"/>`;
  const styles = [
    list(
      "numFmts",
      formats.map((format, at) => `<numFmt numFmtId="${idOf(at)}" formatCode="${escapeXml(format)}"/>`).slice(1),
    ),
    list("fonts", ['<font><sz val="11"/><name val="Calibri"/></font>']),
    list(
      "fills",
      ["none", "gray125"].map((pattern) => `<fill><patternFill patternType="${pattern}"/></fill>`),
    ),
    list("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
    list("cellStyleXfs", [style(0)]),
    list(
      "cellXfs",
      formats.map((_, at) => style(idOf(at))),
    ),
    list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  ];
  return {
    "[Content_Types].xml":
      `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `${contentType("workbook", "sheet.main")}${contentType("styles", "styles")}${contentType("worksheets/sheet1", "worksheet")}</Types>`,
    "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(["worksheet", "worksheets/sheet1.xml"], ["styles", "styles.xml"]),
    "xl/styles.xml": `<styleSheet ${MAIN}>${styles.join("")}</styleSheet>`,
  };
}
