import { createHash } from "node:crypto";
import { hashText } from "../findings/strings.ts";
import type { ScoredBlock } from "./scored-file.ts";

/** Escaping apostrophes and line ends differ between formats, and should not change the fingerprint. */
function comparable(text: string): string {
  return (text.startsWith("'") || text.includes("\r") ? text.replace(/^'|\r/g, "") : text).trim();
}

/** Ties a sample to the texts and labels that it was drawn from. Users' samples hold it, so it must never change. */
export class Fingerprint {
  private readonly hash = createHash("sha256");

  add(block: ScoredBlock): void {
    const labels = block.labels();
    const spell = (row: number) => (labels[row].length === 1 ? labels[row][0] : labels[row]);
    let lines = "";
    for (const [row, text] of block.texts().entries()) lines += `${hashText(comparable(text))}:${spell(row)};`;
    this.hash.update(lines);
  }

  /** The letters keep a spreadsheet from taking it for a number. */
  finish(): string {
    return `tm1-${this.hash.digest("hex").slice(0, 16)}`;
  }
}
