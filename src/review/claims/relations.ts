// What the other printed numbers allow one of them to be.
import type { Interval } from "../../stats/conventions.js";
import type { Claimed } from "./claims-file.js";
import { describeFormula, evaluate, isTest, wholeNumbersIn, type LookUp } from "./formula.js";
import { overlap } from "./printed.js";

export interface Comparison {
  /** What the number is compared with, in words. */
  basis: string;
  /** Undefined if no value is possible. */
  range: Interval | undefined;
  /** Overrides the test for overlap. */
  fits?: boolean;
}

/** A relation that allows every value checks nothing, and is left out. */
export function relationsOf(
  { equals, between, outOf, per = "1" }: Claimed,
  printed: Interval,
  lookUp: LookUp,
): Comparison[] {
  const relations: Comparison[] = [];
  if (equals !== undefined) {
    const range = evaluate(equals, lookUp);
    const allowsAnyP = isTest(equals) && range?.[0] === 0 && range[1] === 1;
    // A p outside 0 to 1 is wrong even so.
    if (!allowsAnyP || !overlap(range, printed)) {
      relations.push({ basis: describeFormula(equals), range });
    }
  }
  if (between !== undefined) {
    const [low, high] = between.map((end) => evaluate(end, lookUp));
    const range: Interval | undefined =
      low && high && low[0] <= high[1] ? [low[0], high[1]] : undefined;
    relations.push({ basis: `between ${between.map(describeFormula).join(" and ")}`, range });
  }
  if (outOf !== undefined) {
    relations.push({
      basis: `a whole number out of ${describeFormula(outOf)}`,
      ...sharesThatPrintAs(printed, evaluate(outOf, lookUp), Number(per)),
    });
  }
  return relations.filter(({ range }) => !(range?.[0] === -Infinity && range[1] === Infinity));
}

/** The shares of a total that would be printed so or, if there are none, the two on either side. */
function sharesThatPrintAs(
  [low, high]: Interval,
  totalRange: Interval | undefined,
  per: number,
): Omit<Comparison, "basis"> {
  const anyShare: Interval = [-Infinity, Infinity];
  const [total, largestTotal] = (totalRange && wholeNumbersIn(totalRange)) ?? [0, 0];
  if (total !== largestTotal) return { range: anyShare };
  if (total <= 0) return { range: undefined };

  const fewest = Math.max(0, (low * total) / per);
  const most = Math.min(total, (high * total) / per);
  const fitting = wholeNumbersIn([fewest, most]);
  // With shares closer together than the printed digits, any number would fit.
  if (fitting && ((high - low) * total) / per >= 1 - 1e-9) return { range: anyShare };
  const neighbours: Interval = [Math.min(total, Math.floor(fewest)), Math.max(0, Math.ceil(most))];
  const [first, last] = fitting ?? neighbours;
  return { range: [(first * per) / total, (last * per) / total], fits: fitting !== undefined };
}
