// The evidence that a token is part of an aspect term. Stored models depend on these features and their order.
import { BRANCH_BITS, UNKNOWN_WORD } from "./lexicon.ts";
import { type Features, pair } from "./linear.ts";
import type { Token } from "./reading.ts";

const EDGE: Token = {
  start: 0,
  end: 0,
  hash: 1,
  prefix: 1,
  suffix: 1,
  shape: -1,
  word: { ...UNKNOWN_WORD, part: -1 },
  negated: false,
  partings: 0,
};
const OPINION_REACH = 4;
const VECTOR_WEIGHT = 0.4;

const tokenAt = (tokens: readonly Token[], at: number) => (at >= 0 && at < tokens.length ? tokens[at] : EDGE);
const fine = ({ word }: Token) => word.cluster >> BRANCH_BITS;
const coarse = ({ word }: Token) => word.cluster >> (2 * BRANCH_BITS);
/** Its part of speech, with opinion words set apart. */
const role = ({ word }: Token) => 2 * word.part + (word.isOpinion ? 1 : 0);

function distanceToOpinion(tokens: readonly Token[], at: number, direction: number): number {
  for (let distance = 1; distance <= OPINION_REACH; distance++)
    if (tokenAt(tokens, at + distance * direction).word.isOpinion) return distance;
  return 0;
}

/** What a token's spelling alone settles, so that scoring can remember it. */
export function describeSpelling({ hash, prefix, suffix, word }: Token, features: Features): void {
  features.add(0, 0, 1);
  features.add(1, hash, 1);
  features.add(2, prefix, 1);
  features.add(3, suffix, 1);
  features.add(5, word.cluster, 1);
  features.add(6, word.otherCluster, 1);
  features.add(7, word.cluster >> BRANCH_BITS, 1);
  features.add(8, word.otherCluster >> BRANCH_BITS, 1);
  features.add(9, word.cluster >> (2 * BRANCH_BITS), 1);
  features.addVector(10, word.vector, VECTOR_WEIGHT);
}

export function describeContext(tokens: readonly Token[], at: number, features: Features): void {
  const token = tokens[at];
  const before = tokenAt(tokens, at - 1);
  const after = tokenAt(tokens, at + 1);
  const twoBefore = tokenAt(tokens, at - 2);
  const twoAfter = tokenAt(tokens, at + 2);
  const { word } = token;
  const parts = pair(word.part, word.otherPart);
  features.add(4, pair(parts, token.shape), 1);
  let kind = 11;
  for (let side = -1; side <= 1; side += 2) {
    const near = side < 0 ? before : after;
    const far = side < 0 ? twoBefore : twoAfter;
    features.add(kind++, near.hash, 1);
    features.add(kind++, far.hash, 0.5);
    features.add(kind++, fine(near), 1);
    features.add(kind++, near.word.otherCluster >> BRANCH_BITS, 1);
    features.add(kind++, coarse(far), 0.5);
    features.add(kind++, pair(near.hash, token.hash), 1);
    features.add(kind++, pair(near.hash, parts), 1);
    features.add(kind++, pair(token.hash, near.word.part), 1);
    features.add(kind++, pair(coarse(near), coarse(token)), 1);
    features.add(kind++, pair(near.shape, token.shape), 1);
    features.add(kind++, pair(pair(role(near), near.word.otherPart), parts), 1);
    features.add(kind++, pair(pair(role(far), role(near)), role(token)), 1);
    features.add(kind++, pair(pair(role(far), near.hash), word.part), 1);
    features.add(kind++, pair(distanceToOpinion(tokens, at, side), word.part), 1);
  }
  features.add(kind++, pair(pair(role(before), role(after)), role(token)), 1);
  features.add(kind++, pair(pair(before.hash, after.hash), word.part), 1);
}

export function describeToken(tokens: readonly Token[], at: number, features: Features): void {
  features.clear();
  describeSpelling(tokens[at], features);
  describeContext(tokens, at, features);
}
