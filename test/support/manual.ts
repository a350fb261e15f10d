import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.ts";

export const read = (page) => readFileSync(join(ROOT, page), "utf8");

const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((file) => file.endsWith(".md"));
export const pages = ["README.md", ...docs.map((file) => join("docs", file))];

/** The code of a page's fenced blocks. `language` may be a pattern, such as `js|ts`. */
export function blocks(page, language, readPage = read) {
  return [...readPage(page).matchAll(new RegExp(`\`\`\`(?:${language})\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);
}
