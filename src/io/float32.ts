/**
 * The shortest decimal that gives this 32-bit float. A 32-bit 0.7 widens to 0.699999988, which
 * would fail at a threshold of 0.7.
 */
export function asWritten(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
