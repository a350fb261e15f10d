// English lemmas and parts of speech, from wink-nlp, which loads on first use.
import type { WinkMethods } from "wink-nlp";
import { requireDependency } from "../base/package.ts";

const PLAIN_WORD = /^[a-z]{1,30}$/;
const CLAUSE_MARK = /^[.,!?;:]$/;

let loaded: WinkMethods | undefined;

function tagger(): WinkMethods {
  loaded ??= requireDependency("wink-nlp")(requireDependency("wink-eng-lite-web-model"), ["pos"]) as WinkMethods;
  return loaded;
}

/** Of the word on its own, so that each distinct word is looked up once. */
export function lemmaOf(word: string): string {
  if (!PLAIN_WORD.test(word)) return word;
  const nlp = tagger();
  // The package's types leave lemmas out of what `out` accepts.
  const lemmas = nlp
    .readDoc(word)
    .tokens()
    .out(nlp.its.lemma as typeof nlp.its.value);
  return lemmas.length === 1 ? lemmas[0].toLowerCase() : word;
}

/** A universal part-of-speech tag for each plain word of a text, and "" for its other tokens. */
export function partsOfSpeech(tokens: readonly string[]): string[] {
  const nlp = tagger();
  const shown = tokens.map((token) => (PLAIN_WORD.test(token) || CLAUSE_MARK.test(token) ? token : ""));
  const pieces = nlp.readDoc(shown.filter(Boolean).join(" ")).tokens();
  const [spellings, tags] = [pieces.out(), pieces.out(nlp.its.pos)];
  let piece = 0;
  return shown.map((token) => {
    const tag = PLAIN_WORD.test(token) ? tags[piece] : "";
    // The tagger splits some words, such as "gonna". The first piece speaks for the word.
    for (let length = 0; length < token.length && piece < spellings.length; ) length += spellings[piece++].length;
    return tag ?? "";
  });
}
