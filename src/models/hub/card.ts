import { readFile } from "node:fs/promises";
import type { ModelFiles } from "../../encoders/files.ts";

const FRONT_MATTER = /^---\r?\n(.*?)^---/ms;
const LANGUAGES = /^language:(.*(?:\r?\n *-.*)*)/m;

/** The languages that the head of a model's README names, as a single value or as either kind of YAML list. */
export async function languagesOnCard(files: ModelFiles): Promise<string[]> {
  const path = await files.find("README.md");
  const head = path && FRONT_MATTER.exec(await readFile(path, "utf8"))?.[1];
  return LANGUAGES.exec(head ?? "")?.[1].match(/[a-z]+/gi) ?? [];
}
