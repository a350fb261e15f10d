// A study's themes as its user edits them. Edits are saved at once, and reach the report with the next analysis.
import { InputError } from "../base/errors.ts";
import { MOST_THEMES } from "../themes/theme.ts";
import { Conflict, Missing } from "./errors.ts";
import { readFoundThemes } from "./found-themes.ts";
import type { Store } from "./store.ts";
import { type Analyzed, type Codebook, filesOf } from "./study.ts";
import type { ThemeChange, Themes } from "./views.ts";

async function codebookOf(study: Analyzed): Promise<Codebook> {
  if (!study.results.settings.themes) throw new Conflict("This analysis has no themes.");
  if (study.codebook) return study.codebook;
  const found = await readFoundThemes(filesOf(study).themes);
  return { rows: found.map((row) => ({ ...row, reportedAs: row.name })), changed: false };
}

/** Rows of the same name are one theme, which is how themes are merged. */
export async function listThemes(study: Analyzed): Promise<Themes> {
  const { rows, changed } = await codebookOf(study);
  const themes = [...new Set(rows.map(({ name }) => name))].map((name) => {
    const own = rows.filter((row) => row.name === name);
    const reportedAs = [...new Set(own.flatMap((row) => row.reportedAs ?? []))];
    return { name, description: own[0].description, keywords: own[0].keywords, reportedAs };
  });
  return { themes, changed, edited: Boolean(study.codebook) };
}

function changed(rows: Codebook["rows"], { name, to }: ThemeChange): Codebook["rows"] {
  const first = rows.find((row) => row.name === name);
  if (name !== undefined && !first) throw new Missing(`There is no theme "${name}". Another tab may have changed it.`);
  if (!to) return rows.filter((row) => row.name !== name);
  const asked = to.name.replace(/\s+/g, " ");
  const namesake = rows.find((row) => row.name !== name && row.name.toLowerCase() === asked.toLowerCase());
  const edited = { ...to, name: namesake?.name ?? asked };
  if (!first) return [...rows, { description: "", keywords: [], examples: [], ...edited }];
  return rows.map((row) =>
    row === first ? { ...row, ...edited } : row.name === name ? { ...row, name: edited.name } : row,
  );
}

/** Without a change, it drops the user's edits, so that the next analysis finds themes afresh. */
export function changeThemes(store: Store, study: Analyzed, change?: ThemeChange): Promise<void> {
  return store.inTurn(study, async () => {
    if (study.stage === "analyzing" && !study.live) throw new Conflict("Wait for the analysis to end, or stop it.");
    const rows = change && changed((await codebookOf(study)).rows, change);
    if (rows && !(rows.length > 0 && rows.length <= MOST_THEMES))
      throw new InputError(`A study can have from 1 to ${MOST_THEMES} themes.`, { code: "over_limit" });
    await store.update(study, { codebook: rows && { rows, changed: true } });
  });
}

/** The codebook, once an analysis has applied it. */
export const applied = ({ rows }: Codebook): Codebook => ({
  rows: rows.map((row) => ({ ...row, reportedAs: row.name })),
  changed: false,
});
