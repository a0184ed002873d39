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

/** Takes a typed array too, and returns a plain one. */
export function checkedNumbers(
  name: string,
  given: ArrayLike<number>,
  wanted: string,
  fits: (value: number) => boolean,
): number[] {
  const values = (ArrayBuffer.isView(given) ? Array.from(given) : given) as number[];
  checkList(name, values, wanted);
  const index = values.findIndex((value) => !Number.isFinite(value) || !fits(value));
  if (index >= 0)
    throw new RangeError(`${name}[${index}] is ${describe(values[index])}. Give ${wanted}.`);
  return values;
}

/** An argument that is ignored, such as another level or side, would give a wrong number in silence. */
export function checkNoMore(procedure: string, extra: readonly unknown[]): void {
  if (extra.every((argument) => argument === undefined)) return;
  throw new RangeError(
    `${procedure} was given more arguments than it takes. Its level and its side are fixed.`,
  );
}

/** Text is quoted, so that "3" isn't taken for 3. */
export function describe(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** The exact procedures hold a distribution over every possible count in memory. */
export const LARGEST_COUNT = 10_000_000;
