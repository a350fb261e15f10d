import { hashToken } from "../text/hash.ts";
import { scan } from "../text/scanner.ts";
import { LINK, MENTION } from "../text/token-kinds.ts";

/** Many small tables, so that growing one never doubles the memory. */
const SHARDS = 256;
const FULLEST = 0.8;
const [RT, COLON] = ["rt", ":"].map(hashToken);

/** Remembers texts by a 61-bit hash of their words, emoji and punctuation, at 10 to 15 bytes each. */
export class SeenTexts {
  private readonly tables = Array.from({ length: SHARDS }, () => new Float64Array(16));
  private readonly counts = new Int32Array(SHARDS);

  /** Whether the text, or one that differs only in case, links, mentions or a leading "RT @user:", was added before. */
  add(text: string): boolean {
    const { count, hashes, kinds } = scan(text);
    const repost = count > 1 && hashes[0] === RT && kinds[1] === MENTION;
    let [high, low, words] = [0x243f6a88, 0x13198a2e, 0];
    const mix = (hash: number) => {
      high = Math.imul(high ^ hash ^ (high >>> 15), 0x9e3779b1);
      low = Math.imul((low + hash) ^ (low >>> 13), 0x85ebca6b);
    };
    for (let token = repost ? (hashes[2] === COLON ? 3 : 2) : 0; token < count; token++) {
      if (kinds[token] === LINK || kinds[token] === MENTION) continue;
      mix(hashes[token]);
      words++;
    }
    // Two posts that are nothing but different links are not copies.
    if (!words) mix(hashToken(text));
    const shard = (high >>> 3) & (SHARDS - 1);
    if (!insert(this.tables[shard], (high >>> 11) * 2 ** 32 + (low >>> 0) || 1)) return true;
    if (++this.counts[shard] > FULLEST * this.tables[shard].length) {
      const larger = new Float64Array(Math.ceil(1.5 * this.tables[shard].length));
      for (const key of this.tables[shard]) if (key) insert(larger, key);
      this.tables[shard] = larger;
    }
    return false;
  }
}

/** False when the key was there already. */
function insert(table: Float64Array, key: number): boolean {
  let slot = Math.floor((key / 2 ** 53) * table.length);
  while (table[slot] !== 0 && table[slot] !== key) slot = slot + 1 === table.length ? 0 : slot + 1;
  const fresh = table[slot] === 0;
  table[slot] = key;
  return fresh;
}
