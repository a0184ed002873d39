import type { Results } from "../../analysis/results.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Locate } from "../../plan/locate.js";
import type { Interval } from "../../stats/conventions.js";
import { goesBackToFirstRelease } from "../first-release.js";
import type { VerifiedLock } from "../verify-lock.js";
import { printedNumbersOf, type Claims, type PrintedNumber } from "./claims-file.js";
import type { LookUp } from "./formula.js";
import { lookUpResult } from "./lookup.js";
import { overlap, rangeOf, scaleOf } from "./printed.js";
import { relationsOf, type Comparison } from "./relations.js";

const VERDICTS = ["reproduced", "consistent", "inconsistent", "not checkable"] as const;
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
  /** Beside an inconsistent number that release 0.1.0 got wrong: why the rerun may differ from that release's. */
  correction?: string;
}

interface RerunComparison extends Comparison {
  correction?: string;
}

export interface ClaimsCheck {
  schemaVersion: 1;
  /** No number is inconsistent. Some may not be checkable. */
  passed: boolean;
  title?: string;
  /** Whether the rerun was of simulated data. */
  simulated: boolean;
  /** Says so where the rerun had other intervals than the plan's default. */
  note?: string;
  totals: Record<Verdict, number>;
  numbers: CheckedNumber[];
}

/** `rerun` is the plan's results, or the reason that there are none. `lock` is the plan's. */
export function verdictsOn(
  { title, claims }: Claims,
  locate: Locate,
  rerun: Results | string,
  lock?: VerifiedLock,
): ClaimsCheck {
  const printedNumbers = claims.flatMap((claim, index) => printedNumbersOf(claim, index, locate));
  const ranges = new Map(
    printedNumbers.map((number) => [
      fullNameOf(number),
      rangeOf(number.claimed.printed, number.isCount),
    ]),
  );
  const numbers = printedNumbers.map((number) => checkNumber(number, ranges, rerun));
  if (lock && !goesBackToFirstRelease(lock.entries)) {
    for (const number of numbers) number.correction = undefined;
  }
  const totals = Object.fromEntries(
    VERDICTS.map((verdict) => [
      verdict,
      numbers.filter((number) => number.verdict === verdict).length,
    ]),
  ) as Record<Verdict, number>;
  const simulated = typeof rerun !== "string" && rerun.pooled.simulated;
  return { schemaVersion: 1, passed: totals.inconsistent === 0, title, simulated, totals, numbers };
}

function fullNameOf({ claim, name }: PrintedNumber): string {
  return `${claim.id}.${name}`;
}

/** `ranges` holds, for each printed number, the values that would be printed so. */
function checkNumber(
  number: PrintedNumber,
  ranges: ReadonlyMap<string, Interval>,
  rerun: Results | string,
): CheckedNumber {
  const { claim, name, claimed } = number;
  const printedRange = ranges.get(fullNameOf(number))!;
  const withRerun = comparisonWithRerun(number, rerun);
  const comparisons = relationsOf(claimed, printedRange, lookUpFrom(number, ranges));
  if (typeof withRerun !== "string") comparisons.unshift(withRerun);

  const failed = comparisons.find(
    ({ range, fits }) => !(fits ?? (range && overlap(range, printedRange))),
  );
  const shown = failed ?? comparisons[0];
  let verdict: Verdict = "not checkable";
  if (failed) verdict = "inconsistent";
  else if (shown === withRerun) verdict = "reproduced";
  else if (shown) verdict = "consistent";
  return {
    claim: claim.id,
    about: claim.about,
    name,
    printed: claimed.printed,
    verdict,
    possible: shown?.range && inPrintedUnit(shown.range, claimed.printed),
    basis: shown?.basis ?? (withRerun as string),
    correction: failed === withRerun ? withRerun.correction : undefined,
  };
}

/** Gives the reason instead, where the rerun says nothing of the number. */
function comparisonWithRerun(
  { claimed, place }: PrintedNumber,
  rerun: Results | string,
): RerunComparison | string {
  if (claimed.result === undefined) return "Nothing here determines it.";
  if (typeof rerun === "string") return rerun;
  const found = lookUpResult(rerun, claimed.result, place);
  if (typeof found === "string") return found;
  const times = Number(claimed.times ?? 1);
  const [low, high] = found.range;
  return { basis: "the rerun", range: [low * times, high * times], correction: found.correction };
}

/** A formula names a number of the same claim by its name, and any other as `claim.name`. */
function lookUpFrom(number: PrintedNumber, ranges: ReadonlyMap<string, Interval>): LookUp {
  const { claim, name, place } = number;
  return (reference) => {
    const fullName = reference.includes(".") ? reference : `${claim.id}.${reference}`;
    if (fullName === fullNameOf(number)) {
      throw new InputError(place, `${name} is compared with itself.`, "Use the other numbers.");
    }
    const range = ranges.get(fullName);
    if (range) return range;
    const cure = suggest(fullName, [...ranges.keys()]);
    throw new InputError(place, `there is no number ${quote(reference)}.`, cure);
  };
}

function inPrintedUnit([low, high]: Interval, printed: string): CheckedNumber["possible"] {
  // Adding 0 turns -0 into 0.
  const convert = (end: number): number | null =>
    Number.isFinite(end) ? end * scaleOf(printed) + 0 : null;
  return [convert(low), convert(high)];
}
