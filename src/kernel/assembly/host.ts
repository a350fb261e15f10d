// The rare cases that the kernel hands back to TypeScript, which has Unicode's tables. See ../kernel.ts.

/** A character's plain lower-case form, flags and class, packed as in characters.ts. */
export declare function describeCharacter(codePoint: i32): i32;

/** Rewrites a spelling in the token list's `codes`, and returns its new end. `steps` is a set of `RESPELL` flags. */
export declare function respell(start: i32, end: i32, steps: i32): i32;

/** The hash table of English words' rarities, which is loaded for the first hashtag. */
export declare function wordRarities(): usize;

/** Cleans a few UTF-16 code units in place: an entity, a tag or a run of characters that are not ASCII. */
export declare function cleanStretch(address: usize, length: i32): void;
