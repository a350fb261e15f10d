import type { TokenBuffer } from "./token-buffer.ts";

const SLOT = 4;
const ID = 1;
const START = 2;
const LENGTH = 3;

/** Numbers distinct tokens without making a string for each occurrence. */
export class Vocabulary {
  readonly spellings: string[] = [];
  /** A slot holds a hash, an id plus one, and where the spelling is in `codes`. */
  private slots = new Int32Array(16 * SLOT);
  private codes = new Uint16Array(32);
  private codeEnd = 0;

  /** A loop over tokens fetches `views` once, since each fetch checks the kernel's memory. */
  idOf(tokens: TokenBuffer, token: number, views = tokens.views): number {
    const { slots, codes } = this;
    const { hashes, codeStarts, codes: spelled } = views;
    const hash = hashes[token];
    const first = codeStarts[token];
    const length = codeStarts[token + 1] - first;
    const mask = slots.length - SLOT;
    for (let slot = (hash >> 4) & mask; ; slot = (slot + SLOT) & mask) {
      if (slots[slot + ID] === 0) return this.add(tokens, token, slot);
      if (slots[slot] !== hash || slots[slot + LENGTH] !== length) continue;
      const start = slots[slot + START];
      // All but the last letter: two words that differ only there have different hashes.
      let differences = 0;
      for (let at = length - 2; at >= 0; at--) differences |= codes[start + at] ^ spelled[first + at];
      if (differences === 0) return slots[slot + ID] - 1;
    }
  }

  private add(tokens: TokenBuffer, token: number, slot: number): number {
    const spelling = tokens.spelling(token);
    const start = this.codeEnd;
    this.codeEnd += spelling.length;
    this.codes = withRoomFor(this.codeEnd, this.codes);
    for (let at = 0; at < spelling.length; at++) this.codes[start + at] = spelling.charCodeAt(at);
    const { slots } = this;
    slots[slot] = tokens.hashes[token];
    slots[slot + ID] = this.spellings.push(spelling);
    slots[slot + START] = start;
    slots[slot + LENGTH] = spelling.length;
    if (2 * SLOT * this.spellings.length > slots.length) this.grow();
    return this.spellings.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    const mask = this.slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + ID] === 0) continue;
      let slot = (old[from] >> 4) & mask;
      while (this.slots[slot + ID] !== 0) slot = (slot + SLOT) & mask;
      for (let part = 0; part < SLOT; part++) this.slots[slot + part] = old[from + part];
    }
  }
}

/** The list, or a longer copy of it. */
export function withRoomFor<List extends Int32Array | Uint16Array>(length: number, list: List): List {
  if (length <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(2 * length);
  longer.set(list);
  return longer;
}
