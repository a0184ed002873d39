import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import type { Locate } from "../../plan/locate.js";
import type { Results } from "../../analysis/results.js";
import { describeFormula, evaluate, isTest, wholes, type Formula } from "./formula.js";
import { lookUpResult } from "./lookup.js";
import { overlap, rangeOf, scaleOf } from "./printed.js";
import { claimedOf, type Claimed, type Claims } from "./claims-file.js";

export const VERDICTS = ["reproduced", "consistent", "inconsistent", "not checkable"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface CheckedNumber {
  claim: string;
  about?: string;
  name: string;
  printed: string;
  verdict: Verdict;
  /** What it could have been, in its printed unit; `null` is unbounded. Absent if nothing says, or nothing is possible. */
  possible?: [low: number | null, high: number | null];
  /** What it was compared with, or why it couldn't be. */
  basis: string;
}

export interface ClaimsCheck {
  schemaVersion: 1;
  /** No number is inconsistent. Some may not be checkable. */
  passed: boolean;
  title?: string;
  /** Whether the rerun was of simulated data. */
  simulated: boolean;
  totals: Record<Verdict, number>;
  numbers: CheckedNumber[];
}

interface Comparison {
  basis: string;
  range: Interval | undefined;
  /** Overrides the test for overlap. */
  fits?: boolean;
}

/** `rerun` is the plan's results, or why there are none. */
export function checkClaims(
  { title, claims }: Claims,
  locate: Locate,
  rerun: Results | string,
): ClaimsCheck {
  const all = claims.flatMap((claim, index) =>
    (["counts", "numbers"] as const).flatMap((list) =>
      Object.entries(claim[list] ?? {}).map(([name, given]) => {
        const own = claimedOf(given);
        return {
          claim,
          name,
          own,
          range: rangeOf(own.printed, list === "counts"),
          place: locate(["claims", index, list, name]),
        };
      }),
    ),
  );
  const ranges = new Map(all.map(({ claim, name, range }) => [`${claim.id}.${name}`, range]));

  const numbers = all.map(({ claim, name, own, range, place }): CheckedNumber => {
    const valueOf = (formula: Formula): Interval | undefined =>
      evaluate(formula, (other) => {
        const full = other.includes(".") ? other : `${claim.id}.${other}`;
        if (full === `${claim.id}.${name}`)
          throw new InputError(place, `${name} is compared with itself.`, "Use the other numbers.");
        if (ranges.has(full)) return ranges.get(full)!;
        throw new InputError(
          place,
          `there is no number ${quote(other)}.`,
          suggest(full, [...ranges.keys()]),
        );
      });
    const times = Number(own.times ?? 1);
    const found =
      own.result === undefined
        ? undefined
        : typeof rerun === "string"
          ? rerun
          : lookUpResult(rerun, own.result, place);
    const fromRerun: Comparison[] = Array.isArray(found)
      ? [{ basis: "the rerun", range: [found[0] * times, found[1] * times] }]
      : [];
    const comparisons = [...fromRerun, ...relationsOf(own, range, valueOf)];
    const failed = comparisons.find(
      ({ range: possible, fits }) => !(fits ?? (possible && overlap(possible, range))),
    );
    const shown = failed ?? comparisons[0];
    const inUnit = (end: number): number | null =>
      Number.isFinite(end) ? end * scaleOf(own.printed) + 0 : null;
    return {
      claim: claim.id,
      about: claim.about,
      name,
      printed: own.printed,
      verdict: failed
        ? "inconsistent"
        : fromRerun[0]
          ? "reproduced"
          : shown
            ? "consistent"
            : "not checkable",
      possible: shown?.range && [inUnit(shown.range[0]), inUnit(shown.range[1])],
      basis: shown?.basis ?? (typeof found === "string" ? found : "Nothing here determines it."),
    };
  });
  const totals = Object.fromEntries(
    VERDICTS.map((verdict) => [verdict, numbers.filter((own) => own.verdict === verdict).length]),
  ) as Record<Verdict, number>;
  const simulated = typeof rerun !== "string" && rerun.pooled.simulated;
  return { schemaVersion: 1, passed: totals.inconsistent === 0, title, simulated, totals, numbers };
}

/** A relation that allows every value checks nothing, and is left out. */
function relationsOf(
  { equals, between, outOf, per = "1" }: Claimed,
  printed: Interval,
  valueOf: (formula: Formula) => Interval | undefined,
): Comparison[] {
  const relations: Comparison[] = [];
  if (equals !== undefined) {
    const range = valueOf(equals);
    const anyP = isTest(equals) && range?.[0] === 0 && range[1] === 1;
    // A p outside 0 to 1 is wrong even so.
    if (!anyP || !overlap(range, printed))
      relations.push({ basis: describeFormula(equals), range });
  }
  if (between !== undefined) {
    const [low, high] = between.map(valueOf);
    const range: Interval | undefined =
      low && high && low[0] <= high[1] ? [low[0], high[1]] : undefined;
    relations.push({ basis: `between ${between.map(describeFormula).join(" and ")}`, range });
  }
  if (outOf !== undefined)
    relations.push({
      basis: `a whole number out of ${describeFormula(outOf)}`,
      ...shareOf(printed, valueOf(outOf), Number(per)),
    });
  return relations.filter(({ range }) => !(range?.[0] === -Infinity && range[1] === Infinity));
}

/** The shares of a size that print so or, if there are none, the two on either side. */
function shareOf(
  [low, high]: Interval,
  size: Interval | undefined,
  per: number,
): Omit<Comparison, "basis"> {
  const [n, most] = (size && wholes(size)) ?? [0, 0];
  if (n !== most) return { range: [-Infinity, Infinity] };
  if (n <= 0) return { range: undefined };
  const counts: Interval = [Math.max(0, (low * n) / per), Math.min(n, (high * n) / per)];
  const fitting = wholes(counts);
  // With shares closer together than the printed digits, any number would fit.
  if (fitting && ((high - low) * n) / per >= 1 - 1e-9) return { range: [-Infinity, Infinity] };
  const [first, last] = fitting ?? [
    Math.min(n, Math.floor(counts[0])),
    Math.max(0, Math.ceil(counts[1])),
  ];
  return { range: [(first * per) / n, (last * per) / n], fits: !!fitting };
}
