import type { Bins } from "./bins.ts";
import type { BoostedSettings } from "./settings.ts";

/** XGBoost's floor under a split's gain, below which it is rounding error. */
const LEAST_GAIN = 1e-6;

/** The sums of the loss's first and second derivatives over one node's rows, in all and by bin. */
export class Histogram {
  gradient = 0;
  hessian = 0;
  /** The best split: it sends away the bins of `side` up to and including `bin`. */
  side = 0;
  bin = 0;
  /** Gradient and hessian alternate. */
  private readonly sums: Float64Array;
  /** The first `sideCount` are the sides heavy enough to split on. A node's list is never longer than its parent's. */
  private readonly sides: Int32Array;
  private sideCount = 0;

  constructor(private readonly bins: Bins) {
    this.sums = new Float64Array(2 * (bins.thresholds.length + 1));
    this.sides = new Int32Array(bins.sideFeatures.length);
  }

  /** `derivatives` holds each row's gradient and hessian. */
  total(rows: Int32Array, derivatives: Float32Array): void {
    let gradient = 0;
    let hessian = 0;
    for (let at = 0; at < rows.length; at++) {
      gradient += derivatives[2 * rows[at]];
      hessian += derivatives[2 * rows[at] + 1];
    }
    this.gradient = gradient;
    this.hessian = hessian;
  }

  fill(rows: Int32Array, derivatives: Float32Array, sides: Int32Array): void {
    this.sides.set(sides);
    this.sideCount = sides.length;
    if (2 * rows.length === derivatives.length) this.fillFromEveryRow(derivatives);
    else this.fillFromRows(rows, derivatives);
  }

  /** Bin by bin, so that the sums stay in registers. */
  private fillFromEveryRow(derivatives: Float32Array): void {
    const { sums } = this;
    const { binOffsets, binRows } = this.bins;
    for (let bin = 0; bin < binOffsets.length - 1; bin++) {
      let gradient = 0;
      let hessian = 0;
      for (let at = binOffsets[bin], end = binOffsets[bin + 1]; at < end; at++) {
        const place = binRows[at] << 1;
        gradient += derivatives[place];
        hessian += derivatives[place | 1];
      }
      sums[2 * bin] = gradient;
      sums[2 * bin + 1] = hessian;
    }
  }

  private fillFromRows(rows: Int32Array, derivatives: Float32Array): void {
    const { sums } = this;
    const { rowOffsets, rowBins } = this.bins;
    sums.fill(0);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const gradient = derivatives[2 * row];
      const hessian = derivatives[2 * row + 1];
      for (let entry = rowOffsets[row], end = rowOffsets[row + 1]; entry < end; entry++) {
        const place = rowBins[entry] << 1;
        sums[place] += gradient;
        sums[place | 1] += hessian;
      }
    }
  }

  get usableSides(): Int32Array {
    return this.sides.subarray(0, this.sideCount);
  }

  /** Takes out the bins of rows sent away, so that the many rows that stay are never read again. */
  subtract(child: Histogram): void {
    const { sums, sides } = this;
    const { sideOffsets } = this.bins;
    for (let at = 0; at < this.sideCount; at++) {
      for (let place = 2 * sideOffsets[sides[at]], end = 2 * sideOffsets[sides[at] + 1]; place < end; place++) {
        sums[place] -= child.sums[place];
      }
    }
  }

  /** Whether any split gains enough. */
  findSplit({ l2, minGain, minChildWeight }: BoostedSettings): boolean {
    const { sums, sides, gradient, hessian } = this;
    const { sideOffsets } = this.bins;
    const lightest = Math.max(minChildWeight, LEAST_GAIN);
    const toBeat = (gradient * gradient) / (hessian + l2) + Math.max(minGain, LEAST_GAIN);
    let best = toBeat;
    let usable = 0;
    for (let at = 0; at < this.sideCount; at++) {
      const side = sides[at];
      let sentGradient = 0;
      let sentHessian = 0;
      for (let bin = sideOffsets[side], end = sideOffsets[side + 1]; bin < end; bin++) {
        sentGradient += sums[2 * bin];
        sentHessian += sums[2 * bin + 1];
        if (sentHessian < lightest || hessian - sentHessian < lightest) continue;
        const keptGradient = gradient - sentGradient;
        const score =
          (sentGradient * sentGradient) / (sentHessian + l2) +
          (keptGradient * keptGradient) / (hessian - sentHessian + l2);
        if (score <= best) continue;
        best = score;
        this.side = side;
        this.bin = bin;
      }
      if (sentHessian >= lightest) sides[usable++] = side;
    }
    this.sideCount = usable;
    return best > toBeat;
  }
}
