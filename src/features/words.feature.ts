import { termFeature } from "./terms.ts";

export const feature = termFeature({
  defaultRange: [1, 2],
  sequences: (tokens) => tokens,
  perText: (counts) => counts,
});
