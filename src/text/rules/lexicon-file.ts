import { readFileSync } from "node:fs";
import { packageFile } from "../../base/package.ts";

export function readLexicon<Lexicon>(name: string): Lexicon {
  return JSON.parse(readFileSync(packageFile(`assets/${name}.json`), "utf8"));
}
