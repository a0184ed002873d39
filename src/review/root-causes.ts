// One edit fails many checks. This sorts their discrepancies into causes and what follows from them.
import { count } from "../model/text.js";
import type { AuditCheck } from "./audit-check.js";
import type { Change } from "./changes.js";
import { SINCE_STORED } from "./stored-origin.js";

export interface Finding {
  what: string;
  /** What the lock, the deposit or a rerun says, and what is there. */
  expected?: string;
  found?: string;
}

export interface Cause extends Finding {
  /** As a `Change` has it. */
  kind: string;
  details?: Finding[];
}

/** The checks, by what they compare. */
export interface SortedChecks {
  lock: AuditCheck;
  /** Of the plan and the data, against the lock and the deposit. */
  registration: AuditCheck[];
  draws: AuditCheck[];
  origin: AuditCheck;
  results: AuditCheck;
  report: AuditCheck;
  /** Of what else was made from the results. */
  derived: AuditCheck[];
}

export interface Causes {
  causes: Cause[];
  /** Whether the stored results can't be taken for those of this plan and data. */
  areResultsForeign: boolean;
}

/** More changed files than this come from one cause, such as a report that was drawn otherwise. */
const MOST_FILES_APART = 3;

export function causesOf(checks: SortedChecks): Causes {
  const departures = [checks.lock, ...checks.registration].flatMap((check) => check.discrepancies);
  const origin = checks.origin.discrepancies;
  const ownOrigin = origin.filter((change) => !departures.some((known) => repeats(change, known)));
  // Under another plan, lock or data, values differ as a matter of course.
  const areExplained = origin.length > 0 || checks.lock.discrepancies.length > 0;
  const values = areExplained ? [] : checks.results.discrepancies;
  const files = values.length > 0 ? [] : checks.report.discrepancies;
  const areResultsInDoubt = areExplained || values.length > 0;

  const causes = [
    ...departures.map(expectedFirst),
    ...checks.draws.flatMap(asOneCause),
    ...together(
      "The stored results were not made from this plan, lock and data.",
      ownOrigin.map(foundFirst),
    ),
    ...together("The stored results are not what this plan and data give.", values.map(foundFirst)),
    ...(files.length > MOST_FILES_APART
      ? together(
          `${count(files.length, "file")} of the report don't follow from its results.`,
          files.map(foundFirst),
        )
      : files.map(foundFirst)),
    ...(areResultsInDoubt ? [] : checks.derived).flatMap(asOneCause),
  ];
  return { causes, areResultsForeign: ownOrigin.length > 0 || values.length > 0 };
}

/** A change since the lock is also one since the results were stored, if they were stored under it. */
function repeats(sinceStored: Change, sinceLock: Change): boolean {
  const { kind, what, before } = sinceStored;
  const isSame = what.toLowerCase() === `${SINCE_STORED}${sinceLock.what}`.toLowerCase();
  return (isSame && before === sinceLock.before) || (kind === "lock" && sinceLock.kind === "lock");
}

function asOneCause({ name, discrepancies }: AuditCheck): Cause[] {
  const what = `This check failed: ${name.replace(/^The/, "the")}.`;
  return together(what, discrepancies.map(expectedFirst));
}

function together(what: string, findings: readonly Cause[]): Cause[] {
  if (findings.length <= 1) return [...findings];
  const details = findings.map(({ what, expected, found }) => ({ what, expected, found }));
  return [{ kind: findings[0]!.kind, what, details }];
}

/** Against a lock, `before` is what was recorded. */
function expectedFirst({ kind, what, before, after }: Change): Cause {
  return { kind, what, expected: before, found: after };
}

/** Of a stored report, `before` is what it holds. */
function foundFirst({ kind, what, before, after }: Change): Cause {
  return { kind, what, expected: after, found: before };
}
