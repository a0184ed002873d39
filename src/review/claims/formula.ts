// Arithmetic on ranges: a formula gives every value that its rounded inputs allow, and perhaps more,
// so that a sound number is never called inconsistent. A formula is data, and is never run as code.
import { tailBounds } from "../../stats/bounds.js";
import type { Interval } from "../../stats/conventions.js";
import { hypergeometric, logMoment } from "../../stats/discrete.js";

/** A constant, the name of a printed number, or one operation with its arguments. */
export type Formula = string | { [operation: string]: Formula[] };

/** The range of the printed number that has a name. */
export type LookUp = (name: string) => Interval;

interface Operation {
  /** Any number of arguments, if absent. */
  arity?: number;
  /** Whether it gives a p. */
  test?: boolean;
  /** Undefined where no values of the arguments make sense, as with more successes than trials. */
  apply: (ranges: Interval[]) => Interval | undefined;
}

const add = (a: Interval, b: Interval): Interval => [a[0] + b[0], a[1] + b[1]];

function multiply(a: Interval, b: Interval): Interval {
  // Infinity times 0 is NaN, and counts here as 0.
  const corners = a.flatMap((x) => b.map((y) => x * y || 0));
  return [Math.min(...corners), Math.max(...corners)];
}

function divide(a: Interval, [low, high]: Interval): Interval {
  return low <= 0 && high >= 0 ? [-Infinity, Infinity] : multiply(a, [1 / high, 1 / low]);
}

/** The whole numbers in a range. */
export function wholeNumbersIn([low, high]: Interval): Interval | undefined {
  const range: Interval = [Math.ceil(low - 1e-9), Math.floor(high + 1e-9)];
  return range[0] <= range[1] ? range : undefined;
}

/** Beyond these, a test's range is not worked out, and is all of 0 to 1. */
const MOST_TABLE = 1e6;
const MOST_TRIALS = 500;

/** A test whose first `counted` arguments must be whole numbers. */
function ofCounts(
  arity: number,
  apply: (counts: Interval[], ranges: Interval[]) => Interval | undefined,
  counted = arity,
): Operation {
  return {
    arity,
    test: true,
    apply(ranges) {
      const counts = ranges.slice(0, counted).map(wholeNumbersIn);
      return counts.every((count): count is Interval => count !== undefined && count[1] >= 0)
        ? apply(counts, ranges)
        : undefined;
    },
  };
}

/** Fisher's exact test, from the successes and the trials of two groups. */
function fisher(side: "greater" | "two-sided"): Operation {
  return ofCounts(4, (counts) => {
    if (counts.some(([low, high]) => low !== high || high > MOST_TABLE)) return [0, 1];
    const [firstSuccesses = 0, firstTrials = 0, secondSuccesses = 0, secondTrials = 0] = counts.map(
      ([count]) => count,
    );
    if (firstSuccesses > firstTrials || secondSuccesses > secondTrials) return undefined;
    const tables = hypergeometric(
      firstTrials + secondTrials,
      firstSuccesses + secondSuccesses,
      firstTrials,
    );
    const observed = logMoment(tables, 0, firstSuccesses, firstSuccesses);
    // As in R, the two-sided p sums the tables that are no more likely than the one observed.
    const p =
      side === "two-sided"
        ? tables.logP.reduce((sum, logP) => sum + (logP <= observed + 1e-7 ? Math.exp(logP) : 0), 0)
        : Math.exp(logMoment(tables, 0, firstSuccesses));
    return [Math.min(1, p), Math.min(1, p)];
  });
}

/** Bounds on the directedness test's p, from the targets repaired, the revisions and the number expected. */
function directednessP(
  [repaired, revisions]: Interval[],
  ranges: Interval[],
): Interval | undefined {
  const trials = revisions![1];
  const [leastExpected, mostExpected] = ranges[2]!;
  if (repaired![0] > trials || leastExpected > trials || mostExpected < 0) return undefined;
  if (trials > MOST_TRIALS) return [0, 1];
  return [
    tailBounds(trials, Math.max(0, leastExpected), repaired![1])[0],
    tailBounds(trials, Math.min(trials, mostExpected), repaired![0])[1],
  ];
}

export const OPERATIONS: Record<string, Operation> = {
  sum: { apply: (ranges) => ranges.reduce(add) },
  mean: { apply: (ranges) => divide(ranges.reduce(add), [ranges.length, ranges.length]) },
  product: { apply: (ranges) => ranges.reduce(multiply) },
  difference: { arity: 2, apply: ([a, b]) => add(a!, [-b![1], -b![0]]) },
  ratio: { arity: 2, apply: ([a, b]) => divide(a!, b!) },
  /** 1 if the first is the greater, and 0 if not, so that a sum of these is a count. */
  exceeds: { arity: 2, apply: ([a, b]) => [Number(a![0] > b![1]), Number(a![1] > b![0])] },
  fisherGreater: fisher("greater"),
  fisherTwoSided: fisher("two-sided"),
  directednessP: ofCounts(3, directednessP, 2),
};

export const isTest = (formula: Formula): boolean =>
  typeof formula !== "string" && !!OPERATIONS[Object.keys(formula)[0]!]!.test;

const CONSTANT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

export function evaluate(formula: Formula, lookUp: LookUp): Interval | undefined {
  if (typeof formula === "string") {
    return CONSTANT.test(formula) ? [Number(formula), Number(formula)] : lookUp(formula);
  }
  const [name, args] = Object.entries(formula)[0]!;
  const ranges = args.map((argument) => evaluate(argument, lookUp));
  if (!ranges.every((range) => range !== undefined)) return undefined;
  const range = OPERATIONS[name]!.apply(ranges);
  return range?.some(Number.isNaN) ? [-Infinity, Infinity] : range;
}

const MOST_ARGUMENTS_SHOWN = 6;

/** A formula in words, such as "ratio(repaired, M)". */
export function describeFormula(formula: Formula): string {
  if (typeof formula === "string") return formula;
  const [name, args] = Object.entries(formula)[0]!;
  return args.length > MOST_ARGUMENTS_SHOWN
    ? `a ${name} of ${args.length}`
    : `${name}(${args.map(describeFormula).join(", ")})`;
}
