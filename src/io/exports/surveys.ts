// Survey tools write more than one row above the answers.
import { plainName } from "../columns/names.ts";

const IMPORT_ID = /^\{"ImportId":/;
/** Qualtrics' own columns, whose names say as much as their wording. */
const QUALTRICS_FIELD =
  /^(Start|End|Recorded)Date$|^(Status|IPAddress|Progress|Finished|Response[Ii][Dd]|Recipient\w+|ExternalReference|Location(Lat|Long)itude|DistributionChannel|UserLanguage)$/;
const QUALTRICS_WORDINGS = ["startdate", "responseid", "recordeddate"];

export interface SurveyHeader {
  /** One name for each column. A question goes by its wording. */
  names: string[];
  rowCount: number;
  /** The short names, such as `Q1`. */
  codes?: string[];
  /** The columns of free text. */
  open?: number[];
  timeZone?: string;
}

/** The header that begins at the first of `rows`, if it is one of several rows. */
export function surveyHeader(rows: string[][]): SurveyHeader | undefined {
  return rows.length > 1 ? (qualtrics(rows) ?? surveyMonkey(rows)) : undefined;
}

function qualtrics([codes, ...below]: string[][]): SurveyHeader | undefined {
  const idRow = below.slice(0, 2).findIndex((cells) => IMPORT_ID.test(cells[0]));
  // Its workbooks have no row of ids.
  const worded = below[0].some(
    (cell, column) =>
      QUALTRICS_WORDINGS.includes(plainName(cell)) &&
      (/^V\d+$/.test(codes[column]) || (cell !== codes[column] && plainName(cell) === plainName(codes[column] ?? ""))),
  );
  if (idRow < 0 && !worded) return undefined;
  const wordings = idRow === 0 ? codes : below[0];
  const ids = below[idRow] ?? [];
  const open = [...ids.keys()].filter((column) => /_TEXT"/.test(ids[column]));
  const timeZone = /"timeZone":"(\w+\/[\w/+-]+)"/.exec(ids.join().replaceAll("\\/", "/"))?.[1];
  return {
    names: codes.map((code, column) => (QUALTRICS_FIELD.test(code) ? code : wordings[column]?.trim() || code)),
    rowCount: 1 + Math.max(1, idRow + 1),
    codes,
    open: open.length ? open : undefined,
    timeZone,
  };
}

/** Its second row names the parts of each question, and the question stands only above the first of them. */
function surveyMonkey([questions, parts]: string[][]): SurveyHeader | undefined {
  if (plainName(questions[0]) !== "respondentid" || parts[0] || !parts.some(Boolean)) return undefined;
  let question = "";
  const names = questions.map((cell, column) => {
    question = cell || question;
    return /^((Open-Ended )?Response)?$/.test(parts[column] ?? "") ? question : `${question} - ${parts[column]}`;
  });
  const open = [...names.keys()].filter((column) => /^Open-Ended|specify|comment|explain/i.test(parts[column] ?? ""));
  // A question of several boxes is marked by nothing, so only the mark of a plain one rules the others out.
  return { names, rowCount: 2, open: parts.includes("Open-Ended Response") ? open : undefined };
}
