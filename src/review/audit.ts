import { armFlowsOf, type ArmFlow } from "../analysis/hypotheses/losses.view.js";
import type { Results } from "../analysis/results.js";
import { InputError } from "../model/problems.js";
import type { CanonicalPlan, Status } from "../model/provenance.js";
import { count, listOf } from "../model/text.js";
import {
  madeCheck,
  NO_RERUN,
  NO_STORED_RESULTS,
  skippedCheck,
  type AuditCheck,
  type Concern,
} from "./audit-check.js";
import { hashOf } from "./canonical.js";
import { planChanges, type Change } from "./changes.js";
import { concernsOf } from "./concerns/concerns.js";
import { dataChanges } from "./data-hashes.js";
import { checkDeposits, findDeposit, statusGiven, undatedData } from "./deposit.js";
import { renamedRuns } from "./differences.js";
import { FIRST_RELEASE, isFromFirstRelease } from "./first-release.js";
import { changesSince, isRecorded, lockedInputs, studyHashOf, type LockEntry } from "./lock.js";
import { checkReportFiles, type FileFindings } from "./report-check.js";
import { reproductionOf, type Correction, type Hindsight, type Reproduction } from "./reproduce.js";
import { causesOf, type Cause, type SortedChecks } from "./root-causes.js";
import { originChanges, releaseChanges } from "./stored-origin.js";
import type { VerifiedLock } from "./verify-lock.js";

export interface Audit {
  schemaVersion: 1;
  /** No check found a discrepancy. Some may have been skipped. */
  passed: boolean;
  title?: string;
  planHash: string;
  /** That of the locked plan and its data together. */
  studyHash?: string;
  simulated: boolean;
  /** A deposited hash was given and found, and none covers the data. */
  dataUndated?: true;
  /** The discrepancies of all checks, without those that follow from another. */
  causes: Cause[];
  /** No departures from the lock, but they bear on the conclusions. */
  concerns: Concern[];
  checks: AuditCheck[];
  /** For each arm of each hypothesis. */
  flow: ArmFlow[];
  /** Declared in the lock, so they are no discrepancies. */
  amendments: { date: string; reason: string; changes: Change[] }[];
  /** Stored values that an earlier release got wrong. They are no discrepancies either. */
  corrections: Correction[];
  results: { id: string; status: Status }[];
}

export interface Evidence {
  plan: CanonicalPlan;
  lock?: VerifiedLock;
  /** The hashes that a registry has. */
  expect?: string | readonly string[];
  /** The plan's results, or the error that stopped it. */
  rerun: Results | InputError;
  stored?: Results;
  /** Where the first release made the stored results. */
  hindsight?: Hindsight;
  /** How the stored report's files compare with those that its results give. */
  reportFiles?: FileFindings;
  /** The checks of what else a bundle holds, such as its claims. */
  bundleChecks?: AuditCheck[];
}

const NO_LOCK = "there is no lock to compare with";

export function auditOf(evidence: Evidence): Audit {
  const { plan, lock, expect = [], stored } = evidence;
  const rerun = evidence.rerun instanceof InputError ? undefined : evidence.rerun;
  const entries = lock?.entries ?? [];
  const labelled = [...(rerun?.hypotheses ?? []), ...(rerun?.analyses ?? [])];
  const statuses = new Map(labelled.map(({ id, status }) => [id, status!]));
  const study = { plan, inputs: rerun?.provenance!.inputs ?? [], statuses };
  const deposits = [expect].flat().map((hash) => findDeposit(hash, entries, study));
  const reproduction = stored && rerun && reproductionOf(stored, rerun, evidence.hindsight);

  const sorted: SortedChecks = {
    lock: checkLockIsWhole(lock),
    registration: [
      ...checkDeposits(deposits, entries, study),
      unlessLockIsFlawed(lock, checkPlanIsLocked(plan, entries)),
      checkPlanRuns(evidence.rerun),
      unlessLockIsFlawed(lock, checkDataIsLocked(rerun, entries)),
    ],
    draws: checkTargetsAreDrawn(rerun),
    origin: checkStoredOrigin(stored, plan, entries, rerun),
    results: checkStoredResults(stored, rerun, reproduction),
    report: checkReportFiles(evidence.reportFiles),
    derived: evidence.bundleChecks ?? [],
  };
  const { causes, areResultsForeign } = causesOf(sorted);
  const results = [...statuses].map(([id, status]) => ({
    id,
    status: areResultsForeign ? "exploratory" : statusGiven(deposits, id, status),
  }));
  // A label that a discrepancy has lowered is a consequence of it, and no further concern.
  const declared =
    causes.length > 0 ? results.filter(({ status }) => status !== "exploratory") : results;
  const undated = undatedData(deposits, study);
  const isUndatedConcern = undated !== undefined && entries[0]!.inputs.length > 0;
  return {
    schemaVersion: 1,
    passed: causes.length === 0,
    title: rerun?.title,
    planHash: hashOf(plan),
    studyHash: studyHashOf(entries),
    simulated: rerun?.pooled.simulated ?? false,
    dataUndated: undated === undefined ? undefined : true,
    causes,
    concerns: [
      ...(rerun ? concernsOf(rerun, stored, declared) : []),
      ...(isUndatedConcern ? [{ code: "data-not-deposited", message: undated }] : []),
    ],
    checks: Object.values(sorted).flat() as AuditCheck[],
    flow: armFlowsOf(rerun?.hypotheses ?? []),
    amendments: amendmentsIn(entries),
    corrections: reproduction?.corrections ?? [],
    results,
  };
}

function checkLockIsWhole(lock: VerifiedLock | undefined): AuditCheck {
  const noLock = { kind: "lock", what: "The plan has no lock, so nothing in it is registered." };
  return madeCheck("The lock is whole", lock?.flaws ?? [noLock]);
}

/** Agreement with a lock that was edited shows nothing. */
function unlessLockIsFlawed(lock: VerifiedLock | undefined, check: AuditCheck): AuditCheck {
  const agrees = !check.skipped && check.discrepancies.length === 0;
  return lock?.flaws[0] && agrees ? skippedCheck(check.name, "the lock can't be trusted") : check;
}

function checkPlanIsLocked(plan: CanonicalPlan, entries: readonly LockEntry[]): AuditCheck {
  const name = "The plan is the one locked";
  const last = entries.at(-1);
  return last ? madeCheck(name, planChanges(last.plan, plan)) : skippedCheck(name, NO_LOCK);
}

function checkPlanRuns(rerun: Results | InputError): AuditCheck {
  const name = "The plan runs";
  if (!(rerun instanceof InputError)) return madeCheck(name, []);
  return madeCheck(name, [{ kind: "rerun", what: `The plan doesn't run: ${rerun.message}` }]);
}

function checkDataIsLocked(rerun: Results | undefined, entries: readonly LockEntry[]): AuditCheck {
  const name = "The data is that locked";
  const [first] = entries;
  if (!first) return skippedCheck(name, NO_LOCK);
  if (!rerun) return skippedCheck(name, NO_RERUN);
  const { inputs } = rerun.provenance!;
  if (inputs.length === 0) return skippedCheck(name, "the plan simulates its data");
  const records = lockedInputs(entries);
  const unrecorded = inputs.filter((input) => !isRecorded(input, records)).length;
  if (unrecorded === inputs.length) return skippedCheck(name, "the lock records no data");

  let note: string | undefined;
  if (unrecorded > 0) note = `The lock doesn't record ${count(unrecorded, "input")}.`;
  else if (first.inputs.length > 0) note = "The data existed when the plan was locked.";
  return madeCheck(name, dataChanges(records, inputs), note);
}

/** Only a plan that registers its draw has this check. */
function checkTargetsAreDrawn(rerun: Results | undefined): AuditCheck[] {
  const assignments = rerun?.analyses.filter((entry) => entry.kind === "assignment") ?? [];
  if (assignments.length === 0) return [];
  const departures = assignments.flatMap((assignment) => assignment.departures);
  return [madeCheck("The targets are those drawn", departures)];
}

function checkStoredOrigin(
  stored: Results | undefined,
  plan: CanonicalPlan,
  entries: readonly LockEntry[],
  rerun: Results | undefined,
): AuditCheck {
  const name = "The stored results came from this plan, lock and data";
  if (!stored) return skippedCheck(name, NO_STORED_RESULTS);
  const inputs = rerun?.provenance!.inputs ?? [];
  return madeCheck(name, [
    ...releaseChanges(stored),
    ...originChanges(stored.provenance, plan, entries, inputs),
  ]);
}

function checkStoredResults(
  stored: Results | undefined,
  rerun: Results | undefined,
  reproduction: Reproduction | undefined,
): AuditCheck {
  const name = "The stored results reproduce";
  if (!stored) return skippedCheck(name, NO_STORED_RESULTS);
  if (!rerun || !reproduction) return skippedCheck(name, NO_RERUN);
  const { discrepancies } = reproduction;
  const notes = allowances(stored, rerun);
  if (discrepancies.length > 0 && isFromFirstRelease(stored)) {
    notes.push(
      "That release misread some files in ways that leave no trace: audit with it to tell that from an edit.",
    );
  }
  return madeCheck(name, discrepancies, notes.length > 0 ? notes.join(" ") : undefined);
}

/** What the comparison of results allowed for. */
function allowances(stored: Results, rerun: Results): string[] {
  const notes: string[] = [];
  const renamings = [...renamedRuns(stored, rerun)].map(
    ([name, storedName]) => `${storedName} is now ${name}`,
  );
  if (renamings.length > 0) notes.push(`A run is named after its folder: ${listOf(renamings)}.`);
  const { bootstrap } = stored.options;
  if (isFromFirstRelease(stored) && bootstrap === rerun.options.bootstrap) {
    notes.push(
      `Release ${FIRST_RELEASE} made the results, and they were rerun with its ${bootstrap} bootstrap.`,
    );
  }
  if (stored.tool.resampler !== rerun.tool.resampler) {
    notes.push(
      "Another resampler made the results, so resampled values were compared within their Monte Carlo error.",
    );
  }
  return notes;
}

function amendmentsIn(entries: readonly LockEntry[]): Audit["amendments"] {
  return entries.flatMap((entry, index) => {
    const { date, reason } = entry;
    if (reason === undefined || index === 0) return [];
    return { date, reason, changes: changesSince(entries.slice(0, index), entry) };
  });
}
