import { textFingerprint } from "../text/duplicates.ts";

/** Many small tables, so that growing one never doubles the memory. */
const SHARDS = 256;
const FULLEST = 0.8;

/** A set of 53-bit hashes, at 10 to 15 bytes each. */
class HashSet {
  private readonly tables = Array.from({ length: SHARDS }, () => new Float64Array(16));
  private readonly counts = new Int32Array(SHARDS);

  has(key: number): boolean {
    const table = this.tables[key & (SHARDS - 1)];
    return table[slotOf(table, key)] === key;
  }

  add(key: number): void {
    const shard = key & (SHARDS - 1);
    const table = this.tables[shard];
    const slot = slotOf(table, key);
    if (table[slot] === key) return;
    table[slot] = key;
    if (++this.counts[shard] <= FULLEST * table.length) return;
    const larger = new Float64Array(Math.ceil(1.5 * table.length));
    for (const kept of table) if (kept) larger[slotOf(larger, kept)] = kept;
    this.tables[shard] = larger;
  }
}

function slotOf(table: Float64Array, key: number): number {
  let slot = Math.floor((key / 2 ** 53) * table.length);
  while (table[slot] !== 0 && table[slot] !== key) slot = slot + 1 === table.length ? 0 : slot + 1;
  return slot;
}

/** Finds copies in a stream of texts, without keeping the texts. */
export class SeenTexts {
  private readonly wholes = new HashSet();
  private readonly openings = new HashSet();
  private readonly cutOffOpenings = new HashSet();

  /** Whether a copy of the text was added before. */
  add(text: string): boolean {
    const { whole, opening, cutOff } = textFingerprint(text);
    const seen = this.wholes.has(whole);
    this.wholes.add(whole);
    if (!opening) return seen;
    const isRepost = (cutOff ? this.openings : this.cutOffOpenings).has(opening);
    this.openings.add(opening);
    if (cutOff) this.cutOffOpenings.add(opening);
    return seen || isRepost;
  }
}
