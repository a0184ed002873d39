// Arithmetic on ranges: a formula gives every value that its rounded inputs allow, and perhaps more,
// so that a sound number is never called inconsistent. A formula is data, and is never run as code.
import { tailBounds } from "../../stats/bounds.js";
import type { Interval } from "../../stats/conventions.js";
import { hypergeometric, logMoment } from "../../stats/discrete.js";

/** A constant, the name of a printed number, or one operation with its arguments. */
export type Formula = string | { [operation: string]: Formula[] };

/** Undefined where no values of the arguments make sense, as with more successes than trials. */
interface Operation {
  arity?: number;
  /** It gives a p. */
  test?: boolean;
  apply: (ranges: Interval[]) => Interval | undefined;
}

const add = (a: Interval, b: Interval): Interval => [a[0] + b[0], a[1] + b[1]];

function multiply(a: Interval, b: Interval): Interval {
  const corners = a.flatMap((x) => b.map((y) => x * y || 0));
  return [Math.min(...corners), Math.max(...corners)];
}

function divide(a: Interval, [low, high]: Interval): Interval {
  return low <= 0 && high >= 0 ? [-Infinity, Infinity] : multiply(a, [1 / high, 1 / low]);
}

/** The whole numbers in a range. */
export function wholes([low, high]: Interval): Interval | undefined {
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
      const counts = ranges.slice(0, counted).map(wholes);
      return counts.every((own): own is Interval => own !== undefined && own[1] >= 0)
        ? apply(counts, ranges)
        : undefined;
    },
  };
}

const fisher = (twoSided: boolean): Operation =>
  ofCounts(4, (counts) => {
    if (counts.some(([low, high]) => low !== high || high > MOST_TABLE)) return [0, 1];
    const [a, first, c, second] = counts.map(([value]) => value) as [
      number,
      number,
      number,
      number,
    ];
    if (a > first || c > second) return undefined;
    const own = hypergeometric(first + second, a + c, first);
    const observed = logMoment(own, 0, a, a);
    // As in R: the tables that are no more likely than the one observed.
    const p = twoSided
      ? own.logP.reduce((sum, logP) => sum + (logP <= observed + 1e-7 ? Math.exp(logP) : 0), 0)
      : Math.exp(logMoment(own, 0, a));
    return [Math.min(1, p), Math.min(1, p)];
  });

export const OPERATIONS: Record<string, Operation> = {
  sum: { apply: (ranges) => ranges.reduce(add) },
  mean: { apply: (ranges) => divide(ranges.reduce(add), [ranges.length, ranges.length]) },
  product: { apply: (ranges) => ranges.reduce(multiply) },
  difference: { arity: 2, apply: ([a, b]) => add(a!, [-b![1], -b![0]]) },
  ratio: { arity: 2, apply: ([a, b]) => divide(a!, b!) },
  /** 1 if the first is the greater, and 0 if not, so that a sum of these counts. */
  exceeds: { arity: 2, apply: ([a, b]) => [Number(a![0] > b![1]), Number(a![1] > b![0])] },
  fisherGreater: fisher(false),
  fisherTwoSided: fisher(true),
  /** The directedness test's p, from repaired, revisions and expected alone. */
  directednessP: ofCounts(
    3,
    ([repaired, trials], ranges) => {
      const n = trials![1];
      const [low, high] = ranges[2]!;
      if (repaired![0] > n || low > n || high < 0) return undefined;
      if (n > MOST_TRIALS) return [0, 1];
      return [
        tailBounds(n, Math.max(0, low), repaired![1])[0],
        tailBounds(n, Math.min(n, high), repaired![0])[1],
      ];
    },
    2,
  ),
};

export const isTest = (formula: Formula): boolean =>
  typeof formula !== "string" && !!OPERATIONS[Object.keys(formula)[0]!]!.test;

const CONSTANT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

export function evaluate(
  formula: Formula,
  lookUp: (name: string) => Interval,
): Interval | undefined {
  if (typeof formula === "string")
    return CONSTANT.test(formula) ? [Number(formula), Number(formula)] : lookUp(formula);
  const [name, args] = Object.entries(formula)[0]!;
  const ranges = args.map((own) => evaluate(own, lookUp));
  const range = ranges.every((own) => own !== undefined)
    ? OPERATIONS[name]!.apply(ranges)
    : undefined;
  return range?.some(Number.isNaN) ? [-Infinity, Infinity] : range;
}

/** "ratio(repaired, M)". */
export function describeFormula(formula: Formula): string {
  if (typeof formula === "string") return formula;
  const [name, args] = Object.entries(formula)[0]!;
  return args.length > 6
    ? `a ${name} of ${args.length}`
    : `${name}(${args.map(describeFormula).join(", ")})`;
}
