const SLOT = 3;
const FREE = 0;

/** Numbers pairs of integers in order of first use. An n-gram is the pair of its prefix and its last token. */
export class PairTable {
  size = 0;
  /** Open addressing. A slot holds the pair and its number plus one, so that a look-up touches one cache line. */
  private slots: Int32Array;
  private shift: number;

  constructor(expected = 0) {
    const bits = Math.max(10, Math.ceil(Math.log2(expected * 1.5 + 1)));
    this.slots = new Int32Array(SLOT * 2 ** bits);
    this.shift = 32 - bits;
  }

  /** The inverse of `pairs`. */
  static of(pairs: Int32Array): PairTable {
    const table = new PairTable(pairs.length / 2);
    for (let at = 0; at < pairs.length; at += 2) table.add(pairs[at], pairs[at + 1]);
    return table;
  }

  /** The pair's number, or -1 when it was never added. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2] - 1;
  }

  /** The pair's number, a new one if need be. */
  add(first: number, second: number): number {
    const at = this.slotOf(first, second);
    const { slots } = this;
    if (slots[at + 2] !== FREE) return slots[at + 2] - 1;
    slots[at] = first;
    slots[at + 1] = second;
    slots[at + 2] = ++this.size;
    if (this.size * SLOT > slots.length * 0.7) this.grow();
    return this.size - 1;
  }

  /** Pair `n` is at `2n` and `2n + 1`. */
  pairs(): Int32Array {
    const { slots } = this;
    const pairs = new Int32Array(this.size * 2);
    for (let at = 0; at < slots.length; at += SLOT) {
      if (slots[at + 2] === FREE) continue;
      pairs[slots[at + 2] * 2 - 2] = slots[at];
      pairs[slots[at + 2] * 2 - 1] = slots[at + 1];
    }
    return pairs;
  }

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    let at = SLOT * (Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> this.shift);
    while (slots[at + 2] !== FREE && (slots[at] !== first || slots[at + 1] !== second)) {
      at += SLOT;
      if (at === slots.length) at = 0;
    }
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.shift--;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === FREE) continue;
      const to = this.slotOf(old[from], old[from + 1]);
      this.slots[to] = old[from];
      this.slots[to + 1] = old[from + 1];
      this.slots[to + 2] = old[from + 2];
    }
  }
}
