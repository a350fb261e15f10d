// Groups of one person's posts would be profiles of people, which Tonemill does not make.
import { InputError } from "../base/errors.ts";
import type { Table } from "../io/table.ts";
import { STOP_WORDS } from "../text/stop-words.ts";
import { GIVEN_NAMES } from "./given-names.ts";

const PERSON =
  "user|author|reviewer|customer|account|profile|member|owner|poster|sender|influencer|person|patient|respondent|commenter";
const IDENTIFIER = "id|idstr|name|screenname|username|displayname|channelid|channelidvalue|handle|acct|url|email";
const PERSONAL_COLUMN = new RegExp(
  `^(from|to|replyto|inreplyto)?(${PERSON})$|^(did|acct|name|postedby|createdby)$|(${PERSON})(${IDENTIFIER})$` +
    "|(screenname|nickname|email|emailaddress|firstname|lastname|fullname|surname|phonenumber)$",
);
/** Those of brands may be compared. */
const HANDLE_COLUMN = /(?<!brand|shop|store|company|airline)handle$/;
const EMAIL = /[\p{L}\d._%+-]@[\p{L}\d-]+\.[\p{L}]{2}/u;
const PHONE = /^(\+|00|\(?0?)\d[\d ().-]{7,18}$/;
const NOT_A_PHONE = /^\d{4}-\d\d?-\d\d?|^\d\d?[.-]\d\d?[.-]\d{4}|^\d+\.\d+$|^(\d{1,9}|\d{12,}|[1-9]\d*\s*-\s*\d+)$/;
const HANDLE = /^(@|\/?u\/)[\w.-]+(@[\w.-]+)?$/;
/** A file follows a few brands, but has many authors. */
const MOST_BRANDS = 25;
const LEAST_SHARE = 0.3;

function isPhone(value: string): boolean {
  const digits = value.replace(/\D/g, "").length;
  return digits >= 9 && digits <= 15 && PHONE.test(value) && !NOT_A_PHONE.test(value);
}

/** Such a value is never printed, whatever its column. Bare digits may be a product's code, and are judged with their column. */
export function isContactDetail(value: string): boolean {
  return EMAIL.test(value) || (isPhone(value) && !/^\d+$/.test(value));
}

function isFullName(value: string): boolean {
  const words = value
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .split(/[\s,._]+/)
    .filter(Boolean);
  const given = words[value.includes(",") || /^(mrs?|ms|dr)$/.test(words[0]) ? 1 : 0];
  return words.length > 1 && words.length <= 4 && GIVEN_NAMES.has(given) && !/[\d&]|'s\b/.test(value);
}

function isSentence(value: string): boolean {
  const words = value.toLowerCase().split(/\s+/);
  return words.length >= 5 && words.filter((word) => STOP_WORDS.has(word)).length >= words.length / 4;
}

/** What the values are, if they point to people. */
export function personalKindOf(cells: readonly string[]): string | undefined {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  const values = [...new Set(filled)];
  const many = (test: (value: string) => boolean, least = 1) =>
    values.filter(test).length >= Math.max(least, LEAST_SHARE * values.length);
  if (many((value) => EMAIL.test(value))) return "e-mail addresses";
  if (many(isPhone)) return "phone numbers";
  if (many((value) => HANDLE.test(value), MOST_BRANDS)) return "people's handles";
  if (many(isFullName, Math.min(2, values.length || 1))) return "people's names";
  return values.length > filled.length / 2 && many(isSentence, MOST_BRANDS) ? "people's own words" : undefined;
}

function refuse(column: string, reason: string): never {
  throw new InputError(
    `The column ${column} ${reason}. Grouping by it would give a profile of each person, which Tonemill does not make. Compare by a column that groups many people, such as a place, product or source.`,
    { option: "by" },
  );
}

export function refusePersonalColumn(column: string, authorColumns: readonly string[] = []): void {
  const name = column.toLowerCase().replace(/[^a-z]/g, "");
  if (authorColumns.includes(column) || PERSONAL_COLUMN.test(name) || HANDLE_COLUMN.test(name))
    refuse(column, "is named as one of people (if it is not, give it another name)");
}

/** Judges a column by its role, its name and its first values. */
export function refusePersonalValues({ roles, detected }: Table, column: string, textColumns: readonly string[]): void {
  if ([textColumns, roles.text, roles.title].some((columns) => columns?.includes(column)))
    refuse(column, "holds the posts themselves");
  refusePersonalColumn(column, roles.author);
  const kind = personalKindOf(detected.sample.cells(column));
  if (kind) refuse(column, `holds ${kind}`);
}
