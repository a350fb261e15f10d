// The evidence that a token is part of an aspect term. Stored models depend on these features and their kinds.
import { BRANCH_BITS } from "../constants";
import { add, addVector, clearFeatures, pair, scoreFeatures, Weights } from "./aspect-features";
import { sentenceLength, tokenAt, Word, wordOf } from "./aspect-reading";
import { List } from "./list";

const OPINION_REACH = 4;
const VECTOR_WEIGHT: f32 = 0.4;
const KINDS_PER_SIDE = 14;

function coarse(word: Word): i32 {
  return word.cluster >> (2 * BRANCH_BITS);
}

/** Its part of speech, with opinion words set apart. */
function role(word: Word): i32 {
  return 2 * word.part + word.isOpinion;
}

function distanceToOpinion(at: i32, side: i32): i32 {
  for (let distance = 1; distance <= OPINION_REACH; distance++) {
    if (wordOf(tokenAt(at + distance * side)).isOpinion) return distance;
  }
  return 0;
}

/** `side` is -1 for the tokens before and 1 for those after. */
// @inline
function describeSide(at: i32, side: i32, firstKind: i32): void {
  const token = tokenAt(at);
  const near = tokenAt(at + side);
  const far = tokenAt(at + 2 * side);
  const word = wordOf(token);
  const nearWord = wordOf(near);
  const farWord = wordOf(far);
  const parts = pair(word.part, word.otherPart);
  let kind = firstKind;
  add(kind++, near.hash, 1);
  add(kind++, far.hash, 0.5);
  add(kind++, nearWord.cluster >> BRANCH_BITS, 1);
  add(kind++, nearWord.otherCluster >> BRANCH_BITS, 1);
  add(kind++, coarse(farWord), 0.5);
  add(kind++, pair(near.hash, token.hash), 1);
  add(kind++, pair(near.hash, parts), 1);
  add(kind++, pair(token.hash, nearWord.part), 1);
  add(kind++, pair(coarse(nearWord), coarse(word)), 1);
  add(kind++, pair(near.shape, token.shape), 1);
  add(kind++, pair(pair(role(nearWord), nearWord.otherPart), parts), 1);
  add(kind++, pair(pair(role(farWord), role(nearWord)), role(word)), 1);
  add(kind++, pair(pair(role(farWord), near.hash), word.part), 1);
  add(kind++, pair(distanceToOpinion(at, side), word.part), 1);
}

export function describeToken(at: i32): void {
  const token = tokenAt(at);
  const word = wordOf(token);
  const before = tokenAt(at - 1);
  const after = tokenAt(at + 1);
  clearFeatures();
  add(0, 0, 1);
  add(1, token.hash, 1);
  add(2, token.prefix, 1);
  add(3, token.suffix, 1);
  add(4, pair(pair(word.part, word.otherPart), token.shape), 1);
  add(5, word.cluster, 1);
  add(6, word.otherCluster, 1);
  add(7, word.cluster >> BRANCH_BITS, 1);
  add(8, word.otherCluster >> BRANCH_BITS, 1);
  add(9, coarse(word), 1);
  addVector(token.word, 0, VECTOR_WEIGHT);
  describeSide(at, -1, 11);
  describeSide(at, 1, 11 + KINDS_PER_SIDE);
  add(11 + 2 * KINDS_PER_SIDE, pair(pair(role(wordOf(before)), role(wordOf(after))), role(word)), 1);
  add(12 + 2 * KINDS_PER_SIDE, pair(pair(before.hash, after.hash), word.part), 1);
}

/** Writes a row of scores for each token of the sentence. A filler can only have the first tag, which is for no term. */
export function scoreTags(weights: Weights, scores: List<f32>): void {
  const barred = f32x4.replace_lane(f32x4.splat(-Infinity), 0, 0);
  for (let at = 0; at < sentenceLength; at++) {
    if (wordOf(tokenAt(at)).isFiller) {
      scores.setVector(at * weights.classCount, barred);
    } else {
      describeToken(at);
      scoreFeatures(weights, scores, at * weights.classCount);
    }
  }
}
