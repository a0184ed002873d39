// The procedures inside trust their callers. Those that users call check their arguments with these.

export function checkWholeNumber(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new RangeError(
    `${name} is ${describe(value)}. Give a whole number from ${least} to ${most}.`,
  );
}

export function checkList(name: string, list: readonly unknown[], wanted: string): void {
  if (Array.isArray(list) && list.length > 0) return;
  throw new RangeError(`${name} is empty, or is no array. Give an array of ${wanted}.`);
}

export function checkNumbers(
  name: string,
  values: readonly number[],
  wanted: string,
  fits: (value: number) => boolean,
): void {
  checkList(name, values, wanted);
  const index = values.findIndex((value) => !Number.isFinite(value) || !fits(value));
  if (index >= 0)
    throw new RangeError(`${name}[${index}] is ${describe(values[index])}. Give ${wanted}.`);
}

/** Text is quoted, so that "3" isn't taken for 3. */
export function describe(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** The exact procedures hold a distribution over every possible count in memory. */
export const LARGEST_COUNT = 10_000_000;
