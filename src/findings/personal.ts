import { InputError } from "../base/errors.ts";

const PERSON = "user|author|reviewer|customer|account|profile|member|owner|poster|sender|influencer|person|patient";
const IDENTIFIER = "id|idstr|name|screenname|username|displayname|channelid|channelidvalue|handle|acct|url|email";
const PERSONAL_COLUMN = new RegExp(
  `^(${PERSON}|did|acct|name)$|(${PERSON})(${IDENTIFIER})$|(screenname|handle|email|emailaddress|firstname|lastname|surname)$`,
);

/** Groups of one person's posts would be profiles of people, which Tonemill does not make. */
export function refusePersonalColumn(column: string, authorColumns: readonly string[] = []): void {
  if (!authorColumns.includes(column) && !PERSONAL_COLUMN.test(column.toLowerCase().replace(/[^a-z]/g, ""))) return;
  throw new InputError(
    `Grouping by ${column} would give a profile of each person, which Tonemill does not make. Compare by a column that groups many people, such as a place, product or source. If this column does, give it another name.`,
  );
}
