// The tokens that open and close scopes. The kernel's scopes.ts says what a scope is, and marks them.
import {
  CONCEDED,
  CONCESSION,
  CONJUNCTION,
  CONTRAST,
  NEGATED,
  NEGATOR,
  PAUSE,
  QUESTION_END,
  SENTENCE_END,
} from "../../../../kernel/constants.ts";

export { CUE_BITS, SCOPE_COUNT } from "../../../../kernel/constants.ts";

export const CUE = {
  negator: NEGATOR,
  contrast: CONTRAST,
  concession: CONCESSION,
  conjunction: CONJUNCTION,
  pause: PAUSE,
  sentenceEnd: SENTENCE_END,
  questionEnd: QUESTION_END,
};

export const isNegated = (scope: number) => scope === NEGATED || scope === NEGATED + CONCEDED;

/** English's cues. Another language's are in its own table. */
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
