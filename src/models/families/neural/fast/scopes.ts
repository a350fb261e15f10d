// Three words are too few to see "I don't think it is any good" or "... but ...". So each word is also given a scope,
// and the network weighs what it finds in each scope separately.

export const SCOPE_COUNT = 6;
const NEGATED = 1;
/** Before a "but" or after an "although". Adds to `NEGATED`. */
const CONCEDED = 2;
const TWICE_NEGATED = 4;
const QUESTIONED = 5;

const NEGATION_REACH = 7;

const NEGATOR = 1;
const CONTRAST = 2;
const CONCESSION = 3;
const CONJUNCTION = 4;
const PAUSE = 5;
const SENTENCE_END = 6;
const QUESTION_END = 7;

export const CUE = {
  negator: NEGATOR,
  contrast: CONTRAST,
  concession: CONCESSION,
  conjunction: CONJUNCTION,
  pause: PAUSE,
  sentenceEnd: SENTENCE_END,
  questionEnd: QUESTION_END,
};
export const CUE_BITS = 3;

export const isNegated = (scope: number) => scope === NEGATED || scope === NEGATED + CONCEDED;

/** The tokens that open and close scopes. In other languages only the punctuation applies. */
export const CUES = new Map(
  (
    [
      [NEGATOR, "not no never nothing nobody none neither without hardly barely scarcely cannot nowhere"],
      [NEGATOR, "dont doesnt didnt isnt wasnt arent werent cant couldnt wont wouldnt havent hasnt shouldnt aint"],
      [CONTRAST, "but however"],
      [CONCESSION, "although despite"],
      [CONJUNCTION, "and because"],
      [PAUSE, ", ; : - ( ) …"],
      [SENTENCE_END, ". !"],
      [QUESTION_END, "?"],
    ] as const
  ).flatMap(([cue, tokens]) => tokens.split(" ").map((token) => [token, cue] as const)),
);

/** Fills `scopes` for positions `first` up to `end`, given each one's cue, or 0. */
export function markScopes(cues: Uint8Array, scopes: Uint8Array, first: number, end: number): void {
  let sentenceStart = first;
  let lastSentenceStart = first;
  let clauseStart = first;
  let negation = 0;
  let negationEnd = 0;
  let concession = 0;
  for (let at = first; at < end; at++) {
    const cue = cues[at];
    if (at >= negationEnd) negation = 0;
    if (cue === NEGATOR) {
      negation = negation === NEGATED ? TWICE_NEGATED : NEGATED;
      negationEnd = at + 1 + NEGATION_REACH;
    } else if (cue !== 0) {
      negation = 0;
      if (cue !== CONJUNCTION) concession = cue === CONCESSION ? CONCEDED : 0;
    }
    scopes[at] = negation === TWICE_NEGATED ? negation : negation | concession;
    // "Nothing but trouble" concedes nothing.
    if (cue === CONTRAST && !(at > first && cues[at - 1] === NEGATOR)) {
      const from = at === sentenceStart ? lastSentenceStart : clauseStart;
      for (let earlier = from; earlier < at; earlier++) if (scopes[earlier] < CONCEDED) scopes[earlier] |= CONCEDED;
      clauseStart = lastSentenceStart = at;
    } else if (cue >= SENTENCE_END) {
      if (cue === QUESTION_END) scopes.fill(QUESTIONED, clauseStart, at + 1);
      lastSentenceStart = sentenceStart;
      sentenceStart = clauseStart = at + 1;
    }
  }
}
