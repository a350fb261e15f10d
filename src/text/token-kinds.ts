export { CAPITALISED, EMOJI, EMOTICON, LINK, MENTION, NUMBER, PUNCTUATION, WORD } from "../kernel/constants.ts";
