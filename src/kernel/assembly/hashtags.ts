import { ABSENT, HASH_START, IS_LETTER, IS_LOWER, IS_MARK, IS_UPPER, NUMBER, WORD } from "../constants";
import { isDigit, UNDERSCORE } from "./ascii";
import { describe, widthOf } from "./characters";
import { extendHash, lookUp } from "./hash";
import { wordRarities } from "./host";
import { List } from "./list";
import { codePointAt, isAlphanumeric, text } from "./text";
import { addWritten, codeEnd, codeStarts, codes, hashes, kinds, removeLast, tokenCount } from "./tokens";
import { readWord } from "./words";

const LONGEST_WORD = 20;
const SHORTEST_SPLIT = 5;
/** Longer hashtags are left whole, which keeps the time linear. */
const LONGEST_SPLIT = 60;
/** What one more word costs, beside its rarity: it favours a few long words over many short ones. */
const SPLIT_COST = 3;
/** A split that costs more than this per letter is likelier a name or another language. */
const HIGHEST_COST_PER_LETTER = 3.4;
const UNREACHED = i32.MAX_VALUE;

// A slot of `kept` holds a tag's letters, then its length, then its cuts in two halves.
const LONGEST_KEPT = 29;
const KEPT_LENGTH = LONGEST_KEPT;
const KEPT_CUTS = LONGEST_KEPT + 1;
const KEPT_SIZE = LONGEST_KEPT + 3;
const KEPT_BITS = 12;

const kept = List.zeros<u16>(KEPT_SIZE << KEPT_BITS);
let rarities: usize = 0;
const costs = List.make<i32>(LONGEST_SPLIT + 1);
const wordStarts = List.make<i32>(LONGEST_SPLIT + 1);

/** A bit for the end of each of the likeliest words in a token, or none when it is best left whole. */
function likeliestCuts(token: i32): u64 {
  const first = codeStarts[token];
  const length = codeStarts[token + 1] - first;
  if (!rarities) rarities = wordRarities();
  const table = changetype<List<i32>>(rarities);
  if (lookUp(table, hashes[token]) !== ABSENT) return 0;
  costs[0] = 0;
  for (let to = 1; to <= length; to++) costs[to] = UNREACHED;
  for (let from = 0; from < length; from++) {
    if (costs[from] === UNREACHED) continue;
    let hash = HASH_START;
    for (let to = from + 1; to <= min(length, from + LONGEST_WORD); to++) {
      hash = extendHash(hash, codes[first + to - 1]);
      const rarity = lookUp(table, hash);
      if (rarity === ABSENT || costs[from] + rarity + SPLIT_COST >= costs[to]) continue;
      costs[to] = costs[from] + rarity + SPLIT_COST;
      wordStarts[to] = from;
    }
  }
  if (<f64>costs[length] > HIGHEST_COST_PER_LETTER * length + SPLIT_COST) return 0;
  let cuts: u64 = 0;
  for (let end = length; end > 0; end = wordStarts[end]) cuts |= (<u64>1) << end;
  return cuts;
}

/** The same, kept for tags that recur. */
function rememberedCuts(token: i32): u64 {
  const first = codeStarts[token];
  const length = codeStarts[token + 1] - first;
  if (length < SHORTEST_SPLIT || length > LONGEST_SPLIT) return 0;
  if (length > LONGEST_KEPT) return likeliestCuts(token);
  const slot = (hashes[token] >>> (32 - KEPT_BITS)) * KEPT_SIZE;
  let differences = kept[slot + KEPT_LENGTH] ^ length;
  for (let at = 0; at < length; at++) differences |= kept[slot + at] ^ codes[first + at];
  if (differences) {
    const cuts = <i32>likeliestCuts(token);
    for (let at = 0; at < length; at++) kept[slot + at] = codes[first + at];
    kept[slot + KEPT_LENGTH] = length;
    kept[slot + KEPT_CUTS] = cuts;
    kept[slot + KEPT_CUTS + 1] = cuts >> 16;
  }
  return <u64>(kept[slot + KEPT_CUTS] | (kept[slot + KEPT_CUTS + 1] << 16));
}

function runEnd(start: i32, flags: i32): i32 {
  let at = start;
  while (describe(codePointAt(at)) & flags) at += widthOf(codePointAt(at));
  return at;
}

/** A part is a run of digits, of capitals, or of small letters with one capital before them. */
function partEnd(start: i32): i32 {
  let at = start;
  while (isDigit(text[at])) at++;
  if (at > start) return at;
  const first = describe(text[start]);
  if (!(first & IS_UPPER)) return runEnd(start, first & IS_LOWER ? IS_LOWER | IS_MARK : IS_LETTER | IS_MARK);
  at = runEnd(start, IS_UPPER);
  if (!(describe(codePointAt(at)) & IS_LOWER)) return at;
  const lastCapital = at - ((text[at - 1] & 0xfc00) === 0xdc00 ? 2 : 1);
  return lastCapital > start ? lastCapital : runEnd(at, IS_LOWER | IS_MARK);
}

function splitLast(start: i32): void {
  let cuts = rememberedCuts(tokenCount - 1);
  if (!cuts) return;
  const first = codeStarts[removeLast()];
  for (let from = 0; cuts; cuts &= cuts - 1) {
    const to = <i32>ctz(cuts);
    addWritten(WORD, start + from, start + to, first + to);
    from = to;
  }
}

/** Splits at capitals, digits and underscores, and then by the word list: "#worstdayEver" is three words. */
export function readHashtag(start: i32): i32 {
  let at = start;
  while (true) {
    while (text[at] === UNDERSCORE) at++;
    const limit = isAlphanumeric(at) ? partEnd(at) : at;
    if (limit === at) break;
    const end = readWord(at, limit);
    const last = tokenCount - 1;
    if (codeEnd() - codeStarts[last] === end - at && kinds[last] !== NUMBER) splitLast(at);
    at = end;
  }
  return at;
}
