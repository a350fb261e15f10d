import { ABSENT, HASH_PRIME, HASH_START } from "../constants";
import { keep, List } from "./list";

/** Multiplying by it spreads every bit into the top ones. */
export const MIX = <i32>0x9e3779b1;

export function extendHash(hash: i32, code: i32): i32 {
  return (hash ^ code) * HASH_PRIME;
}

export function hashCodes(codes: List<u16>, start: i32, end: i32): i32 {
  let hash = HASH_START;
  for (let at = start; at < end; at++) hash = extendHash(hash, codes[at]);
  return hash;
}

export function hashOf(token: string): i32 {
  let hash = HASH_START;
  for (let at = 0; at < token.length; at++) hash = extendHash(hash, token.charCodeAt(at));
  return hash;
}

function firstSlot(hash: i32, mask: i32): i32 {
  return ((hash ^ (hash >>> 15)) << 1) & mask;
}

/** Starts fetching the slots of these hashes, all at once. A look-up waits for its own slot before it branches. */
export function prefetchSlots(table: List<i32>, hashes: List<i32>, count: i32): void {
  const mask = table.length - 1;
  let seen = 0;
  for (let at = 0; at < count; at++) seen |= table[firstSlot(hashes[at], mask)];
  keep(seen);
}

/** Where a table that math/hash-table.ts built has the value for this hash. */
// @inline
export function placeOf(table: List<i32>, hash: i32): i32 {
  const mask = table.length - 1;
  let slot = firstSlot(hash, mask);
  while (table[slot] !== hash) {
    if (table[slot + 1] === ABSENT) break;
    slot = (slot + 2) & mask;
  }
  return slot + 1;
}

// @inline
export function lookUp(table: List<i32>, hash: i32): i32 {
  return table[placeOf(table, hash)];
}
