// promptfoo gives each repeat of a test a new `testIdx`, so a repeat is known only by its content.
import { isObject } from "../../io/json.js";
import { groupBy } from "../../model/collections.js";
import { compareText } from "../../model/text.js";
import { numberAt, valueAt } from "./log-fields.js";

/** One run of one test. */
export interface TestRun {
  index: number;
  /** The test's variables, as text. Undefined if the output doesn't have them. */
  variables: string | undefined;
  /** Equal for the repeats of a test. */
  content: string;
  /** How often this test asks to be run, if it overrides `--repeat`. */
  repeats: number | undefined;
}

export function testRunOf(result: unknown, index: number): TestRun {
  const test = valueAt(result, "testCase");
  const variables = variablesAsText(valueAt(test, "vars") ?? valueAt(result, "vars"));
  const settings = ["description", "assert", "options"].map((key) => valueAt(test, key));
  return {
    index,
    variables,
    content: JSON.stringify([variables, settings]),
    repeats: numberAt(test, "options", "repeat"),
  };
}

/** A session's id is added while the test runs, and differs each time. */
function variablesAsText(variables: unknown): string | undefined {
  if (!isObject(variables)) return undefined;
  const entries = Object.entries(variables).filter(([name]) => name !== "sessionId");
  return JSON.stringify(entries.sort(([a], [b]) => compareText(a, b)));
}

/**
 * For each `testIdx`, the one that its test would have had without repeats. A test that is listed
 * twice stays two tasks.
 */
export function taskNumbers(
  runs: readonly TestRun[],
  statedRepeats: number | undefined,
): Map<number, number> {
  const runByIndex = new Map(runs.map((run) => [run.index, run]));
  const ordered = [...runByIndex.values()].sort((a, b) => a.index - b.index);
  const usualRepeats = statedRepeats ?? apparentRepeats(ordered);

  const numbers = new Map<number, number>();
  const openTests = new Map<string, { number: number; runsLeft: number }>();
  let repeatsSoFar = 0;
  for (const { index, content, repeats = usualRepeats } of ordered) {
    let test = openTests.get(content);
    if (test && test.runsLeft > 0) repeatsSoFar++;
    else test = { number: index - repeatsSoFar, runsLeft: repeats };
    test.runsLeft--;
    openTests.set(content, test);
    numbers.set(index, test.number);
  }
  return numbers;
}

/** Where the output doesn't state `--repeat`, it is the number that divides every test's runs. */
function apparentRepeats(runs: readonly TestRun[]): number {
  if (runs.some(({ variables }) => variables === undefined)) return 1;
  const usualRuns = runs.filter(({ repeats }) => repeats === undefined);
  const counts = [...groupBy(usualRuns, ({ content }) => content).values()].map(
    ({ length }) => length,
  );
  return counts.reduce(greatestCommonDivisor, 0);
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
