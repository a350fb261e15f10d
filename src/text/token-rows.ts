import { scan } from "./scanner.ts";
import type { TokenBuffer } from "./token-buffer.ts";

/** Many texts as tokens, each distinct token stored once. Text `r` is `ids[offsets[r]]` up to `ids[offsets[r + 1]]`. */
export interface TokenRows {
  /** Distinct tokens in order of first use. */
  vocabulary: string[];
  offsets: Int32Array;
  ids: Int32Array;
}

/** Numbers distinct tokens without making a string for each occurrence. */
class Vocabulary {
  readonly spellings: string[] = [];
  /** Pairs of a hash and an id plus one. */
  private slots = new Int32Array(1024);

  idOf(tokens: TokenBuffer, token: number): number {
    const hash = tokens.hashes[token];
    const mask = this.slots.length - 1;
    let slot = (hash >> 6) & mask & ~1;
    for (; this.slots[slot + 1]; slot = (slot + 2) & mask) {
      const id = this.slots[slot + 1] - 1;
      if (this.slots[slot] === hash && isSpelled(tokens, token, this.spellings[id])) return id;
    }
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.spellings.push(tokens.spelling(token));
    if (this.spellings.length * 4 > mask) this.grow();
    return this.spellings.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    const mask = this.slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (!old[from + 1]) continue;
      let slot = (old[from] >> 6) & mask & ~1;
      while (this.slots[slot + 1]) slot = (slot + 2) & mask;
      this.slots[slot] = old[from];
      this.slots[slot + 1] = old[from + 1];
    }
  }
}

function isSpelled({ codes, codeStarts }: TokenBuffer, token: number, spelling: string): boolean {
  const first = codeStarts[token];
  if (codeStarts[token + 1] - first !== spelling.length) return false;
  for (let at = 0; at < spelling.length; at++) if (codes[first + at] !== spelling.charCodeAt(at)) return false;
  return true;
}

export function tokenizeAll(texts: readonly string[]): TokenRows {
  const vocabulary = new Vocabulary();
  const offsets = new Int32Array(texts.length + 1);
  let ids = new Int32Array(texts.length * 24);
  let count = 0;
  for (let row = 0; row < texts.length; row++) {
    const tokens = scan(texts[row]);
    if (count + tokens.count > ids.length) {
      const longer = new Int32Array((count + tokens.count) * 2);
      longer.set(ids);
      ids = longer;
    }
    for (let token = 0; token < tokens.count; token++) ids[count++] = vocabulary.idOf(tokens, token);
    offsets[row + 1] = count;
  }
  return { vocabulary: vocabulary.spellings, offsets, ids: ids.subarray(0, count) };
}
