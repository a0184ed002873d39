/**
 * Weights that change between draws. Each node holds the sum of the two below it, so a change and a
 * draw both take logarithmic time. For one uniform number it picks what `drawWeighted` picks, unless
 * that number lies within rounding error of the border between two weights.
 */
export class WeightTree {
  /** The root is at 1, and the nodes below node i are at 2i and 2i + 1. */
  private readonly sums: Float64Array;
  private readonly firstLeaf: number;
  private lastIndex = 0;

  /** Every weight starts at 0. */
  constructor(capacity: number) {
    this.firstLeaf = 1 << Math.ceil(Math.log2(capacity));
    this.sums = new Float64Array(2 * this.firstLeaf);
  }

  clear(): void {
    this.sums.fill(0);
    this.lastIndex = 0;
  }

  /** Sums are made afresh and not adjusted, so rounding errors don't pile up. */
  set(index: number, weight: number): void {
    const { sums } = this;
    let sum = weight;
    for (let node = this.firstLeaf + index; node >= 1; node >>= 1) {
      sums[node] = sum;
      sum += sums[node ^ 1]!;
    }
    if (index > this.lastIndex) this.lastIndex = index;
  }

  /** The index whose weight covers this share of the total, which lies in [0, 1). */
  indexAt(share: number): number {
    const { sums, firstLeaf } = this;
    let remaining = share * sums[1]!;
    let node = 1;
    while (node < firstLeaf) {
      const leftSum = sums[2 * node]!;
      // The side is a number, since a processor can't predict a branch on it.
      const side = +(remaining >= leftSum);
      remaining -= side * leftSum;
      node = 2 * node + side;
    }
    return Math.min(node - firstLeaf, this.lastIndex);
  }
}
