// The evidence of how a sentence feels about one of its terms. Stored models depend on these features and their kinds.
import type { Span } from "../contract.ts";
import { BRANCH_BITS } from "./lexicon.ts";
import { type Features, pair } from "./linear.ts";
import { CONTRAST, PAUSE, type Token } from "./reading.ts";

/** A kind followed by a gap has a second number for negated words; `zone` has one for each zone. */
const KIND = {
  bias: 0,
  termWord: 1,
  termCluster: 2,
  termFeelings: 3,
  word: 4,
  cluster: 6,
  otherCluster: 8,
  vector: 10,
  wordPair: 12,
  anywhere: 13,
  neighbour: 14,
  neighbourPart: 15,
  nearFeelings: 16,
  strongest: 17,
  bestAndWorst: 18,
  totals: 19,
  zone: 20,
};
/**
 * How quickly a word's say fades with each token, and with each unit of parting, between it and the term. Other clauses
 * matter much less once the term's own has given an opinion.
 */
const FADING = { token: 0.07, parting: 0.12, partingAfterOpinion: 0.5 };
/** A word with less say than this is not worth the time that its vector takes. */
const FAINT = 0.2;
const CLOSE = 3;
const ZONES_PER_SIDE = 5;

const level = (feeling: number) => Math.max(-4, Math.min(4, Math.round(feeling * 1.5)));

function feelingOf({ word, negated }: Token): number {
  return negated ? word.negatedValence - word.rating / 2 : word.valence + word.rating;
}

/** Good and bad scores add up apart, since a mix of both is not the same as neither. */
function addFeelings(features: Features, kind: number, { word, negated }: Token, weight: number): void {
  const valence = negated ? word.negatedValence : word.valence;
  features.add(kind, valence > 0 ? 0 : 1, valence * weight);
  features.add(kind, (word.rating > 0 ? 2 : 3) + (negated ? 2 : 0), word.rating * weight);
  features.add(kind, 6, word.charge * weight);
}

function zoneOf(distance: number, partings: number): number {
  if (partings >= PAUSE) return partings >= CONTRAST ? 3 : 2;
  return distance > CLOSE ? 1 : distance > 1 ? 0 : 4;
}

function hasOwnOpinion(tokens: readonly Token[], { first, end }: Span): boolean {
  return tokens.some(
    (token, at) =>
      (at < first
        ? token.partings === tokens[first].partings
        : at >= end && token.partings === tokens[end - 1].partings) && token.word.isOpinion,
  );
}

export function describeTerm(tokens: readonly Token[], term: Span, features: Features): void {
  const { first, end } = term;
  const hasOpinion = hasOwnOpinion(tokens, term);
  const partingCost = hasOpinion ? FADING.partingAfterOpinion : FADING.parting;
  const firstZone = KIND.zone + (hasOpinion ? 2 * ZONES_PER_SIDE : 0);
  let best = 0;
  let worst = 0;
  let clause = 0;
  let deciding = 0;
  features.clear();
  features.add(KIND.bias, hasOpinion ? 1 : 0, 1);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const { word, hash } = token;
    if (at >= first && at < end) {
      features.add(KIND.termWord, hash, 0.5);
      features.add(KIND.termCluster, word.cluster >> BRANCH_BITS, 0.5);
      addFeelings(features, KIND.termFeelings, token, 0.5);
      continue;
    }
    const side = at < first ? 0 : 1;
    const edge = side ? end - 1 : first;
    const distance = Math.abs(at - edge);
    const partings = Math.abs(token.partings - tokens[edge].partings);
    const nearness = Math.exp(-FADING.token * (distance - 1) - partingCost * partings);
    const negation = token.negated ? 1 : 0;
    features.add(KIND.word + negation, hash, nearness);
    if (nearness > FAINT && !word.isFiller) {
      features.add(KIND.cluster + negation, word.cluster, 0.5 * nearness);
      features.add(KIND.otherCluster + negation, word.otherCluster, 0.5 * nearness);
      features.addVector(KIND.vector + negation, word.vector, 0.1 * nearness);
    }
    if (at > 0) features.add(KIND.wordPair, pair(tokens[at - 1].hash, hash), 0.7 * nearness);
    features.add(KIND.anywhere, pair(hash, partings >= CONTRAST ? 1 + side : 0), hasOpinion ? 0.1 : 0.25);
    if (distance < CLOSE) {
      features.add(KIND.neighbour, pair(hash, at - edge), 0.5);
      features.add(KIND.neighbourPart, pair(word.part, at - edge), 0.5);
    }
    addFeelings(features, KIND.nearFeelings, token, 0.5 * nearness);
    addFeelings(features, firstZone + side * ZONES_PER_SIDE + zoneOf(distance, partings), token, 0.3);
    const feeling = feelingOf(token);
    best = Math.max(best, feeling * nearness);
    worst = Math.min(worst, feeling * nearness);
    if (partings < PAUSE) clause += feeling;
    if (!hasOpinion || partings === 0) deciding += feeling;
  }
  features.add(KIND.strongest, 0, best);
  features.add(KIND.strongest, 1, worst);
  features.add(KIND.bestAndWorst, pair(level(best), level(worst)), 1);
  features.add(KIND.totals, pair(level(clause / 2), level(deciding / 2)), 1);
}
