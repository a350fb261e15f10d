import { requireDependency } from "./package.ts";

/**
 * Decodes HTML entities. The library loads on first use, in the middle of a text, so it must be a release that has a
 * CommonJS build: Node cannot `require` an ES module while the report's own imports are still loading it.
 */
export function decodeEntities(html: string): string {
  const { decodeHTMLStrict }: typeof import("entities/decode") = requireDependency("entities/decode");
  return decodeHTMLStrict(html);
}
