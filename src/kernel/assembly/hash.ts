import { ABSENT, HASH_PRIME, HASH_START } from "../constants";
import { List } from "./list";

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

/** Reads a table that math/hash-table.ts built. */
export function lookUp(table: List<i32>, hash: i32): i32 {
  const mask = table.length - 1;
  let slot = ((hash ^ (hash >>> 15)) << 1) & mask;
  while (table[slot] !== hash && table[slot + 1] !== ABSENT) slot = (slot + 2) & mask;
  return table[slot + 1];
}
