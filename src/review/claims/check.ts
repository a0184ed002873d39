import type { Results } from "../../analysis/results.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Locate } from "../../plan/locate.js";
import type { Interval } from "../../stats/conventions.js";
import { goesBackToFirstRelease } from "../first-release.js";
import type { VerifiedLock } from "../verify-lock.js";
import { printedNumbersOf, type Claims, type PrintedNumber } from "./claims-file.js";
import { drawsOf, type Draws } from "./whose-resamples.js";
import type { LookUp } from "./formula.js";
import type { MacroCells } from "./macro-lookup.js";
import { overlap, rangeOf, scaleOf } from "./printed.js";
import { relationsOf } from "./relations.js";
import { findingOnRerun, type Rerun } from "./with-rerun.js";

const VERDICTS = ["reproduced", "consistent", "inconsistent", "not checkable"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface CheckedNumber {
  claim: string;
  about?: string;
  name: string;
  printed: string;
  verdict: Verdict;
  /** The rerun's value, in the printed unit; `null` is unbounded. Absent where the rerun has none. */
  rerun?: number | null;
  /** What it could have been, in its printed unit; `null` is unbounded. Absent if nothing says, or nothing is possible. */
  possible?: [low: number | null, high: number | null];
  /** What it was compared with, or why it couldn't be. */
  basis: string;
  /** Beside an inconsistent number that release 0.1.0 got wrong: why the rerun may differ from that release's. */
  correction?: string;
  /** Beside an inconsistent number that is within Monte Carlo error: what it lies across from the rerun's. */
  across?: string;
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
  /** Whether resampled values were compared exactly. Absent without a rerun. */
  draws?: Draws;
  totals: Record<Verdict, number>;
  numbers: CheckedNumber[];
}

/** `results` are the plan's, or the reason that there are none. `lock` and `macros` go with them. */
export function verdictsOn(
  { title, resampler, claims }: Claims,
  locate: Locate,
  results: Results | string,
  lock?: VerifiedLock,
  macros: MacroCells = new Map(),
): ClaimsCheck {
  const rerun =
    typeof results === "string"
      ? results
      : { results, macros, draws: drawsOf(resampler, results.tool.resampler, lock) };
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
  return {
    schemaVersion: 1,
    passed: totals.inconsistent === 0,
    title,
    simulated: typeof results !== "string" && results.pooled.simulated,
    draws: typeof rerun === "string" ? undefined : rerun.draws,
    totals,
    numbers,
  };
}

function fullNameOf({ claim, name }: PrintedNumber): string {
  return `${claim.id}.${name}`;
}

/** `ranges` holds, for each printed number, the values that would be printed so. */
function checkNumber(
  number: PrintedNumber,
  ranges: ReadonlyMap<string, Interval>,
  rerun: Rerun | string,
): CheckedNumber {
  const { claim, name, claimed } = number;
  const printedRange = ranges.get(fullNameOf(number))!;
  const finding = findingOnRerun(number, printedRange, rerun);
  const withRerun = finding.comparison;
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
  const convert = (value: number): number | null => inPrintedUnit(value, claimed.printed);
  return {
    claim: claim.id,
    about: claim.about,
    name,
    printed: claimed.printed,
    verdict,
    rerun: finding.value === undefined ? undefined : convert(finding.value),
    possible: shown?.range && [convert(shown.range[0]), convert(shown.range[1])],
    basis: shown?.basis ?? (withRerun as string),
    correction: failed === withRerun ? finding.correction : undefined,
    across: finding.across,
  };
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

function inPrintedUnit(value: number, printed: string): number | null {
  // Adding 0 turns -0 into 0.
  return Number.isFinite(value) ? value * scaleOf(printed) + 0 : null;
}
