import { strToU8, zipSync } from "fflate";

const letter = (column) => String.fromCharCode(65 + column);

/** A cell is a text, a number, a boolean, `{ value, format }`, or null. A sheet's `xml` goes after its rows. */
export function workbook(sheets) {
  const formats = [];
  const cell = (given, reference) => {
    if (given === null) return "";
    const { value = given, format } = given;
    if (typeof value === "string") return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    const style = format ? formats.push(format) : 0;
    return `<c r="${reference}" s="${style}"${typeof value === "boolean" ? ' t="b"' : ""}><v>${+value}</v></c>`;
  };
  const parts = {};
  for (const [at, { rows, xml = "", merges = [] }] of sheets.entries()) {
    const lines = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((one, column) => cell(one, letter(column) + (row + 1))).join("")}</row>`,
    );
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
    parts[`xl/worksheets/${at}.xml`] =
      `<worksheet><sheetData>${lines.join("")}${xml}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  }
  const each = (items, spell) => items.map(spell).join("");
  const link = (id, type, target) => `<Relationship Id="${id}" Type="http://example.org/${type}" Target="${target}"/>`;
  parts["xl/workbook.xml"] =
    `<workbook><sheets>${each(sheets, ({ name = "Sheet1", state = "visible" }, at) => `<sheet name="${name}" state="${state}" r:id="s${at}"/>`)}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] =
    `<Relationships>${each(sheets, (_, at) => link(`s${at}`, "worksheet", `worksheets/${at}.xml`))}${link("x", "styles", "/xl/styles.xml")}</Relationships>`;
  parts["xl/styles.xml"] =
    `<styleSheet><numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`)}</numFmts>` +
    `<cellXfs><xf numFmtId="0"/>${each(formats, (_, at) => `<xf numFmtId="${164 + at}"/>`)}</cellXfs></styleSheet>`;
  return zipped(parts);
}

/** Stored, so that a flipped bit is one that only the checksum can show. */
export function zipped(parts) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), { level: 0 }),
  );
}
