import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const WARM_UP_DRAWS = 16;

/** A seeded stream of random numbers: the only source of chance in the project. */
export class Random {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds give nearly the same first draws.
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.generator.next();
  }

  /** Uniform in [low, high). */
  uniform(low = 0, high = 1): number {
    return low + ((high - low) * (this.generator.next() >>> 0)) / 2 ** 32;
  }

  /** A whole number in [0, count). */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const held = items[last];
      items[last] = items[other];
      items[other] = held;
    }
    return items;
  }

  /** The numbers 0 to count - 1 in random order. */
  permutation(count: number): Int32Array {
    return this.shuffle(new Int32Array(count).map((_, index) => index));
  }

  /** A seed for an independent stream, so that work can be split over threads without changing the result. */
  nextSeed(): number {
    return this.below(2 ** 31);
  }
}
