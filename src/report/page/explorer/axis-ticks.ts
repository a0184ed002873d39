export interface Ticks {
  values: number[];
  print: (value: number) => string;
}

/** Round values, about `wanted` of them, whose first and last enclose the range. */
export function ticksAround(low: number, high: number, wanted: number, leastStep = 0): Ticks {
  const span = high - low || Math.abs(high) || 1;
  const power = 10 ** Math.floor(Math.log10(span / wanted));
  const roundStep = power * [1, 2, 5, 10].find((factor) => factor * power * wanted >= span * 0.99)!;
  const step = Math.max(leastStep, roundStep);
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step));
  return {
    values: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    // Twelve digits drop the error of multiplying, as in 3 × 0.1.
    print: (value) => String(Number(value.toPrecision(12))),
  };
}
