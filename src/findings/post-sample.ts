import { detached } from "./strings.ts";

const KEPT_CHARACTERS = 1000;
const SLACK = 1.5;

/** A `PostSample` as plain data: one entry of each list per post, by stratum and then hash. */
export interface SampleData {
  quota: number;
  strata: number[];
  hashes: number[];
  texts: string[];
}

interface Stratum {
  texts: Map<number, string>;
  /** Hashes above it can no longer get in. */
  ceiling: number;
}

/**
 * The distinct posts with the lowest hashes in each stratum (a class, or a day). Every stratum has the same quota: the
 * largest that keeps the whole within `size`. The quota can only fall, so the result is the same in any order.
 */
export class PostSample {
  private readonly strata = new Map<number, Stratum>();
  private quota: number;
  private held = 0;
  private fresh?: SampleData;

  constructor(private readonly size: number) {
    this.quota = size;
  }

  add(key: number, hash: number, text: string): void {
    const kept = this.insert(key, hash, text);
    if (kept === undefined) return;
    // Past this, sending the whole sample is cheaper than sending the news.
    if (this.fresh && this.fresh.texts.length >= this.size) this.fresh = undefined;
    if (this.fresh) append(this.fresh, key, hash, kept);
  }

  merge({ quota, strata, hashes, texts }: SampleData): void {
    this.quota = Math.min(this.quota, quota);
    this.fresh = undefined;
    for (let at = 0; at < texts.length; at++) this.insert(strata[at], hashes[at], texts[at]);
  }

  snapshot(): SampleData {
    this.prune();
    const data = this.emptyData();
    for (const [key, { texts }] of [...this.strata].sort(([a], [b]) => a - b)) {
      for (const [hash, text] of [...texts].sort(([a], [b]) => a - b)) append(data, key, hash, text);
    }
    return data;
  }

  /** The posts that got in since the last call. The rest are remembered, so that later blocks send ever fewer. */
  take(): SampleData {
    const data = this.fresh ?? this.snapshot();
    this.fresh = this.emptyData();
    return { ...data, quota: this.quota };
  }

  private insert(key: number, hash: number, whole: string): string | undefined {
    if (this.quota === 0) return undefined;
    let stratum = this.strata.get(key);
    if (!stratum) {
      stratum = { texts: new Map(), ceiling: 2 ** 30 - 1 };
      this.strata.set(key, stratum);
    }
    if (hash > stratum.ceiling) return undefined;
    const text = whole.slice(0, KEPT_CHARACTERS);
    const rival = stratum.texts.get(hash);
    if (rival !== undefined && rival <= text) return undefined;
    const kept = detached(text);
    stratum.texts.set(hash, kept);
    if (rival === undefined && ++this.held > this.size * SLACK) this.prune();
    return kept;
  }

  private prune(): void {
    const sizes = Int32Array.from(this.strata.values(), ({ texts }) => texts.size).sort();
    let room = this.size;
    for (const [index, size] of sizes.entries()) {
      const share = Math.floor(room / (sizes.length - index));
      if (size > share) {
        this.quota = Math.min(this.quota, share);
        break;
      }
      room -= size;
    }
    this.held = 0;
    for (const stratum of this.strata.values()) {
      if (stratum.texts.size > this.quota) {
        const hashes = Int32Array.from(stratum.texts.keys()).sort();
        for (const hash of hashes.subarray(this.quota)) stratum.texts.delete(hash);
        stratum.ceiling = hashes[this.quota - 1] ?? -1;
      }
      this.held += stratum.texts.size;
    }
  }

  private emptyData(): SampleData {
    return { quota: this.quota, strata: [], hashes: [], texts: [] };
  }
}

function append(data: SampleData, key: number, hash: number, text: string): void {
  data.strata.push(key);
  data.hashes.push(hash);
  data.texts.push(text);
}

export function textsOf({ strata, texts }: SampleData, key: number): string[] {
  return texts.filter((_, at) => strata[at] === key);
}
