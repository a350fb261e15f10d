import { PUNCTUATION } from "../../../../kernel/constants.ts";
import { scan } from "../../../../text/scanner.ts";
import type { WordWeight } from "../../../contract.ts";
import type { FastNetwork } from "./network.ts";

/** A long text is weighed this many tokens at a time, which keeps the time linear. */
const PASSAGE = 60;
const LEAST_WEIGHT = 0.05;

/** Weighs each word by how much of the label's lead, in log odds, is lost without it. The strongest come first. */
export function weighWords(network: FastNetwork, text: string, label: number): WordWeight[] {
  const tokens = scan(text);
  const lead = (first: number, end: number, skipped?: number) => {
    network.reader.read(tokens, first, end, skipped);
    const logits = network.logits();
    const others = logits.reduce((sum, logit, output) => (output === label ? sum : sum + Math.exp(logit)), 0);
    return logits[label] - Math.log(others);
  };
  const weights: WordWeight[] = [];
  for (let first = 0; first < tokens.count; first += PASSAGE) {
    const end = Math.min(first + PASSAGE, tokens.count);
    const whole = lead(first, end);
    for (let token = first; token < end; token++) {
      if (tokens.kinds[token] === PUNCTUATION) continue;
      const weight = whole - lead(first, end, token);
      const place = { start: tokens.starts[token], end: tokens.ends[token] };
      if (Math.abs(weight) >= LEAST_WEIGHT)
        weights.push({ word: text.slice(place.start, place.end), ...place, weight });
    }
  }
  return weights.sort((a, b) => b.weight - a.weight);
}
