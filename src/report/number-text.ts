import type { Printed } from "./document.js";

/** Enough further digits to tell an exact tie from a number that is only close to one. */
const EXTRA_DIGITS = 60;

/** Rounds an exact tie to the even digit, as R and Python do: 0.0625 prints as 0.062. */
export function fixed(value: number, digits: number): string {
  const exact = value.toFixed(digits + EXTRA_DIGITS);
  const truncated = exact.slice(0, -EXTRA_DIGITS).replace(/\.$/, "");
  const isTie = /^50*$/.test(exact.slice(-EXTRA_DIGITS));
  const endsEven = /[02468]$/.test(truncated);
  const rounded = isTie && endsEven ? truncated : value.toFixed(digits);
  // A small negative number rounds to zero, which has no sign.
  return rounded.replace(/^-(?=[0.]+$)/, "");
}

export function signed(value: number, digits: number): string {
  const text = fixed(value, digits);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

export function pValue(p: number): string {
  if (p < 0.0001) return "<0.0001";
  if (p < 0.001) return fixed(p, 4);
  return fixed(p, p < 0.1 ? 3 : 2);
}

/** "p = 0.40" or "p < 0.0001". */
export function pStatement(p: number, name = "p"): string {
  const text = pValue(p);
  return text.startsWith("<") ? `${name} < ${text.slice(1)}` : `${name} = ${text}`;
}

/** An odds ratio or an e-value. `null` is unbounded. Only an exact 0 prints as 0.00. */
export function ratio(value: number | null): string {
  if (value === null) return "Inf";
  if (value >= 1e5 || (value > 0 && value < 0.005)) return value.toExponential(1);
  return fixed(value, value >= 100 ? 0 : 2);
}

/** "[low, high]". */
export function interval<T>(ends: readonly [T, T], print: (end: T) => string): string;
export function interval<T>(
  ends: readonly [T, T] | undefined,
  print: (end: T) => string,
): string | undefined;
export function interval<T>(
  ends: readonly [T, T] | undefined,
  print: (end: T) => string,
): string | undefined {
  return ends && `[${print(ends[0])}, ${print(ends[1])}]`;
}

export const rate = (value: number): string => fixed(value, 3);
export const rateChange = (value: number): string => signed(value, 3);
export const points = (value: number): string => signed(value, 1);

/** A table cell for a number that may be absent or, as `null`, infinite. */
export function cell(
  value: number | null | undefined,
  print: (value: number) => string = String,
): Printed | string | undefined {
  if (value === null) return ratio(value);
  return value === undefined ? undefined : { text: print(value), value };
}

/** Shows control characters, which could move a cursor, reorder a line or break XML, as U+FFFD. */
export function printable(text: string): string {
  return text
    .replace(/[\t\n\r]+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, "\ufffd");
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A score in its own unit, whose scale is unknown, to three significant digits. */
export function scoreText(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-4 || size >= 1e9) return value.toExponential(2);
  // Rounding may carry into the next power of ten, as it does for 0.09999.
  const power = Math.floor(Math.log10(Number(size.toPrecision(3))));
  return fixed(value, Math.max(0, 2 - power));
}

export function scoreChange(value: number): string {
  return value > 0 ? `+${scoreText(value)}` : scoreText(value);
}

/** Prints changes that stand together. One that is tiny beside the largest is rounded as that is. */
export function scoreChangeAmong(values: readonly number[]): (value: number) => string {
  const largest = scoreText(Math.max(...values.map(Math.abs)));
  const decimals = largest.split(".")[1]?.length ?? 0;
  return (value) => {
    const text = scoreChange(value);
    return text.includes("e") && !largest.includes("e") ? signed(value, decimals) : text;
  };
}

/** A score to so many significant digits, without zeros at its end. A whole part is never rounded. */
export function preciseScore(value: number, digits: number): string {
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e15) return fixed(value, 0);
  const rounded = Number(value.toPrecision(digits));
  return size !== 0 && (size < 1e-4 || size >= 1e15) ? rounded.toExponential() : String(rounded);
}

/** A cost, with its unit if the log names one. */
export function amountText(amount: number, unit?: string): string {
  const text = Number.isInteger(amount) ? String(amount) : scoreText(amount);
  return unit === undefined ? text : `${text} ${unit}`;
}

/** A change beside scores that print in full. Small ones are usual there, so they are written out too. */
export function smallChange(value: number): string {
  const size = Math.abs(value);
  if (size < 1e-7 || size >= 1e-4) return scoreChange(value);
  return signed(value, 2 - Math.floor(Math.log10(size))).replace(/0+$/, "");
}
