/** A read-only map from 32-bit hashes to whole numbers, as pairs in one array, so that a file can hold it ready to use. */
export type HashTable = Int32Array;

export const ABSENT = -1;

const firstSlot = (hash: number, mask: number) => ((hash ^ (hash >>> 15)) << 1) & mask;

/** Values must not be negative. Where a hash repeats, its first value stands. */
export function buildHashTable(entries: readonly (readonly [hash: number, value: number])[]): HashTable {
  const slots = 2 ** Math.ceil(Math.log2(entries.length * 1.6 + 2));
  const table = new Int32Array(slots * 2).fill(ABSENT);
  const mask = table.length - 1;
  for (const [hash, value] of entries) {
    let slot = firstSlot(hash, mask);
    while (table[slot + 1] !== ABSENT && table[slot] !== hash) slot = (slot + 2) & mask;
    if (table[slot + 1] === ABSENT) table.set([hash, value], slot);
  }
  return table;
}

export function lookUp(table: HashTable, hash: number): number {
  const mask = table.length - 1;
  let slot = firstSlot(hash, mask);
  while (table[slot] !== hash && table[slot + 1] !== ABSENT) slot = (slot + 2) & mask;
  return table[slot + 1];
}
