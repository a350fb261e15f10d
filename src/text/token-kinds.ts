export const WORD = 0;
/** A word that starts with a capital letter. */
export const CAPITALISED = 1;
export const NUMBER = 2;
export const EMOJI = 3;
export const EMOTICON = 4;
export const PUNCTUATION = 5;
export const LINK = 6;
export const MENTION = 7;
