// The numbers that the kernel and its callers agree on. Both TypeScript and AssemblyScript compile this file.

// Kinds of token.
export const WORD = 0;
/** A word that starts with a capital letter. */
export const CAPITALISED = 1;
export const NUMBER = 2;
export const EMOJI = 3;
export const EMOTICON = 4;
export const PUNCTUATION = 5;
export const LINK = 6;
export const MENTION = 7;

// Classes of character.
export const LETTER = 1;
export const DIGIT = 2;
/** A vowel sign or other mark that belongs to the letter before it. */
export const MARK = 3;
/** A mark that may merge with the letter before it, as an accent does. */
export const ACCENT = 4;
/** Invisible, or a variant that carries no meaning: joiners, variation selectors, skin tones. */
export const IGNORED = 5;
export const SPACE = 6;
export const APOSTROPHE = 7;
/** A letter of a script that is written without spaces. Each is a token. */
export const UNSPACED = 8;
export const PICTURE = 9;
/** Half of a flag. */
export const REGION = 10;
export const SYMBOL = 11;

// A character's description holds its class, then flags for Unicode's categories, then its plain lower-case form.
export const CLASS_MASK = 15;
export const IS_UPPER = 1 << 4;
export const IS_LOWER = 1 << 5;
export const IS_LETTER = 1 << 6;
export const IS_MARK = 1 << 7;
export const FOLDED_SHIFT = 8;

// Steps of respelling a word.
export const COMPOSE = 1;
export const UNSTRETCH = 2;

// How a text's bytes are escaped.
export const PLAIN = 0;
/** A CSV cell, with its quotes if it has them. */
export const CSV_CELL = 1;
/** The inside of a JSON string. */
export const JSON_STRING = 2;

/** Short texts are worked on together, up to this many, so that their waits for the tables' memory overlap. */
export const BATCH_TEXTS = 128;
/** The units that the token lists have room for at least. A batch's texts share them. */
export const BATCH_UNITS = 1 << 13;
/** A link or a contraction may be spelled this many times as long as it was written. */
export const LONGEST_GROWTH = 4;

// FNV-1a over UTF-16 code units. Model files store these hashes, so the function must never change.
export const HASH_START = -0x7ee3623b;
export const HASH_PRIME = 0x01000193;
/** What a hash table holds for a key that it lacks. */
export const ABSENT = -1;

// Codes that stand in place of a class for a text that a model left unscored.
export const EMPTY = -1;
export const UNSUPPORTED_LANGUAGE = -2;
/** The text has no words. */
export const NO_LANGUAGE = -1;
/** The identifier knows a script by its blocks of 128 code units. */
export const BLOCK_BITS = 7;
export const ENGLISH = 0;
/** Stands for the texts of every language. */
export const ANY_LANGUAGE = -2;

// The rows that every word table starts with. Names share the row of unknown words, so that no name can sway a result.
export const EDGE_ROW = 0;
export const UNKNOWN_ROW = 1;
export const NUMBER_ROW = 2;

// Cues: the tokens that open and close scopes. A word table's entry is `row << CUE_BITS | cue`.
export const NEGATOR = 1;
export const CONTRAST = 2;
export const CONCESSION = 3;
export const CONJUNCTION = 4;
export const PAUSE = 5;
export const SENTENCE_END = 6;
export const QUESTION_END = 7;
export const CUE_BITS = 3;

// Scopes, beside the plain one, 0.
export const NEGATED = 1;
/** Before a "but" or after an "although". Adds to `NEGATED`. */
export const CONCEDED = 2;
export const TWICE_NEGATED = 4;
export const QUESTIONED = 5;
export const SCOPE_COUNT = 6;

// The folded network.
/** A value from -1 to 1 is stored as 0 to 42, so that three of them add up within a byte. */
export const STEPS = 21;
/** Beside its channels, a word has four values that are summed over the text. They carry long reviews. */
export const TOTALS = 4;
/** Totals grow with the root of the length up to here, and then no more, or length alone would decide. */
export const LONG_TEXT = 200;
/** The outputs that are summed together. */
export const OUTPUT_GROUP = 4;

// How reading a CSV row ended.
export const CLEAN = 0;
export const UNTIDY = 1;
export const BROKEN = 2;
export const UNFINISHED = 3;

// Kinds of column that the row writer takes.
/** Each row picks one of a few pieces of text. */
export const PIECES = 0;
/** A number from -1 to 1, with four decimals. */
export const FRACTIONS = 1;
/** A stretch of the input. */
export const COPIED = 2;
/** A cell of the input's CSV, as a JSON string. */
export const CELL_AS_JSON = 3;

// What stands in place of the start of a JSON member's value.
export const NO_MEMBER = -1;
/** The row is not plainly one valid object on one line, and must be parsed. */
export const IRREGULAR = -2;

// The aspect tagger.
/** Text with no full stops is cut here, which keeps the time linear. */
export const LONGEST_SENTENCE = 100;
export const VECTOR_WIDTH = 32;
/** A byte of the lexicon is this many times the value that it stands for. */
export const BYTE_SCALE = 32;
/** A cluster is a path down a tree of words, with this many bits for each of its four levels. */
export const BRANCH_BITS = 3;
/** The numbers that describe a word of the lexicon, and a token of a sentence. */
export const WORD_FIELDS = 8;
export const TOKEN_FIELDS = 8;
// The words that stand before the lexicon's own.
export const EDGE_WORD = 0;
export const UNKNOWN_WORD = 1;
export const ANY_NOUN = 2;
export const FIRST_WORD = 3;
/** The kind of feature that a word's vector is. A negated word's is the next. */
export const VECTOR_KIND = 10;
export const MOST_FEATURES = 16 * LONGEST_SENTENCE;
// How strongly a word or mark parts a sentence, and what else it may do.
export const JOINS = 1;
export const PAUSES = 2;
export const STOPS = 4;
export const CONTRASTS = 8;
export const NEGATES = 16;
export const UNDOES_NEGATION = 32;
// A token's tag: outside a term, beginning one, or inside one.
export const OUTSIDE = 0;
export const BEGIN = 1;
export const INSIDE = 2;
export const TAG_COUNT = 3;
