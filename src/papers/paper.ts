// What a paper offers to `reproduce`. Each lives in `papers/<name>/paper.ts` and exports `paper`.
import { unknownChoice } from "../base/errors.ts";
import type { Lab } from "./lab.ts";
import type { Part } from "./pages/content.ts";

export const PAPERS = ["mpo-birnn", "covidsenti-lstm", "hho-frnn", "ecpa-rmdl", "ngram-bayes"];

export interface Paper {
  /** What its system is, in a sentence. */
  summary: string;
  /** Runs the experiments, and gives the page's sections. The first table of the first is the headline. */
  run(lab: Lab): Promise<Part[]>;
}

export async function loadPaper(name: string): Promise<Paper> {
  if (!PAPERS.includes(name)) throw unknownChoice("paper", name, PAPERS);
  return (await import(`./${name}/paper.ts`)).paper;
}
