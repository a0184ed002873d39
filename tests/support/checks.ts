import { expect } from "vitest";
import { InputError, type Results } from "../../src/index.js";

/** Relative closeness. `null` stands for unbounded, and 0 must be exact. */
export function expectClose(actual, expected, tolerance = 1e-9, label = "value") {
  if (Array.isArray(expected)) {
    expect(actual, label).toHaveLength(expected.length);
    expected.forEach((value, i) => expectClose(actual[i], value, tolerance, `${label}[${i}]`));
  } else if (expected === null) {
    expect([null, Infinity], label).toContain(actual);
  } else {
    expect(actual, label).toBeTypeOf("number");
    const error = Math.abs(actual - expected);
    expect(error, `${label}: ${actual} against ${expected}`).toBeLessThanOrEqual(
      tolerance * Math.abs(expected),
    );
  }
}

/** The message with which a job refuses its input. */
export async function refusal(job: Promise<unknown>) {
  const error = await job.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message as string;
}

/** All that the warnings with this code say. */
export const warning = ({ warnings }: Pick<Results, "warnings">, code: string) =>
  warnings
    .filter((found) => found.code === code)
    .map(({ message }) => message)
    .join("\n");

/** Everything computed, without the names of formats and files. */
export const numbersOf = ({ runs, pooled, analyses }: Results) => ({
  runs: [...runs, pooled].map((run) => ({ ...run, format: undefined, words: undefined })),
  analyses,
});
