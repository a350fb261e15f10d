// Three words are too few to see "I don't think it is any good" or "... but ...". So each word is also given a scope,
// and the network weighs what it finds in each scope separately.
import {
  CONCEDED,
  CONCESSION,
  CONJUNCTION,
  CONTRAST,
  NEGATED,
  NEGATOR,
  QUESTION_END,
  QUESTIONED,
  SENTENCE_END,
  TWICE_NEGATED,
} from "../constants";
import { List } from "./list";

const NEGATION_REACH = 7;

/** Fills `scopes` for positions 1 up to `end`, given each one's cue, or 0. */
export function markScopes(cues: List<u8>, scopes: List<u8>, end: i32): void {
  let sentenceStart = 1;
  let lastSentenceStart = 1;
  let clauseStart = 1;
  let negation = 0;
  let negationEnd = 0;
  let concession = 0;
  for (let at = 1; at < end; at++) {
    const cue = cues[at];
    negation &= -i32(at < negationEnd);
    if (cue === NEGATOR) {
      negation = negation === NEGATED ? TWICE_NEGATED : NEGATED;
      negationEnd = at + 1 + NEGATION_REACH;
    } else if (cue) {
      negation = 0;
      if (cue !== CONJUNCTION) concession = cue === CONCESSION ? CONCEDED : 0;
    }
    scopes[at] = negation === TWICE_NEGATED ? negation : negation | concession;
    // "Nothing but trouble" concedes nothing.
    if (cue === CONTRAST && !(at > 1 && cues[at - 1] === NEGATOR)) {
      const from = at === sentenceStart ? lastSentenceStart : clauseStart;
      for (let earlier = from; earlier < at; earlier++) if (scopes[earlier] < CONCEDED) scopes[earlier] |= CONCEDED;
      clauseStart = lastSentenceStart = at;
    } else if (cue >= SENTENCE_END) {
      if (cue === QUESTION_END) for (let earlier = clauseStart; earlier <= at; earlier++) scopes[earlier] = QUESTIONED;
      lastSentenceStart = sentenceStart;
      sentenceStart = clauseStart = at + 1;
    }
  }
}
