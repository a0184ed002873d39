import { InputError } from "../model/problems.js";
import { count, describeValue, listOf } from "../model/text.js";
import type { Results } from "../analysis/results.js";
import { hashOf } from "./canonical.js";
import { type CanonicalPlan } from "../model/provenance.js";
import { planChanges, type Change } from "./changes.js";
import { dataChanges, short } from "./input-record.js";
import { changesSince, lockedInputs, type LockEntry } from "./lock.js";
import { lockRecord, specificationOf } from "./provenance.js";
import { type Status } from "../model/provenance.js";
import { renamedRuns, resultChanges } from "./reproduce.js";

export interface AuditCheck {
  name: string;
  /** Says why, where it could not be made. */
  skipped?: string;
  note?: string;
  /** `before` is what was locked or stored, and `after` what is found now. */
  discrepancies: Change[];
}

export interface Audit {
  schemaVersion: 1;
  /** No check found a discrepancy. Some may have been skipped. */
  passed: boolean;
  title?: string;
  planHash: string;
  simulated: boolean;
  checks: AuditCheck[];
  /** Declared in the lock, so they are no discrepancies. */
  amendments: { date: string; reason: string; changes: Change[] }[];
  results: { id: string; status: Status }[];
}

export interface Evidence {
  plan: CanonicalPlan;
  lock?: { entries: LockEntry[]; flaws: Change[] };
  expect?: string;
  rerun: Results | InputError;
  stored?: Results;
  /** The stored report's files that its results don't give. Absent if they weren't compared. */
  reportChanges?: Change[];
}

const SHORTEST_HASH = 12;

export function auditOf({
  plan,
  lock,
  expect,
  rerun: attempt,
  stored,
  reportChanges,
}: Evidence): Audit {
  const rerun = attempt instanceof InputError ? undefined : attempt;
  const entries = lock?.entries ?? [];
  const inputs = rerun?.provenance!.inputs ?? [];
  const check = (
    name: string,
    skipped: string | false,
    find: () => Change[],
    note?: string | false,
  ): AuditCheck =>
    skipped
      ? { name, skipped, discrepancies: [] }
      : { name, discrepancies: find(), note: note || undefined };
  const noLock = entries.length === 0 && "there is no lock to compare with";
  const noRerun = !rerun && "the plan doesn't run";
  const noStored = !stored && "no results were given (--results)";
  const recorded = lockedInputs(entries);
  const unrecorded = inputs.filter(
    ({ input }) => !recorded.some((own) => own.input === input),
  ).length;
  const deposited = expect === undefined ? -1 : depositedVersion(entries, expect);
  const assignments = rerun?.analyses.filter((entry) => entry.kind === "assignment") ?? [];

  const statuses = new Map(
    [...(rerun?.hypotheses ?? []), ...(rerun?.analyses ?? [])].map(({ id, status }) => [
      id,
      status!,
    ]),
  );
  // A lock's first version can be written at any time, so a deposited hash outranks it.
  const overstated = [...statuses.keys()].filter(
    (id) =>
      deposited >= 0 &&
      statuses.get(id) === "pre-specified" &&
      specificationOf(entries[deposited]!.plan, id) !== specificationOf(plan, id),
  );

  // Agreement with a lock that was edited shows nothing.
  const againstLock = (own: AuditCheck): AuditCheck =>
    lock?.flaws[0] && !own.skipped && own.discrepancies.length === 0
      ? { name: own.name, skipped: "the lock can't be trusted", discrepancies: [] }
      : own;

  const checks = [
    check(
      "The lock is whole",
      false,
      () =>
        lock?.flaws ?? [
          { kind: "lock", what: "The plan has no lock, so nothing in it is registered." },
        ],
    ),
    check(
      "The lock holds the deposited hash",
      expect === undefined
        ? "no hash was given (--expect)"
        : noLock &&
            hashOf(plan).startsWith(digitsOf(expect)) &&
            "there is no lock, but the plan has that hash",
      () =>
        deposited >= 0
          ? overstated.map((id) => ({
              kind: "deposit",
              what: `The lock labels ${id} pre-specified, but it is not as in the deposited version.`,
            }))
          : [
              {
                kind: "deposit",
                what: "No version in the lock has the deposited hash.",
                before: expect,
                after: entries[0]?.planHash ?? hashOf(plan),
              },
            ],
      deposited > 0 &&
        `It is that of version ${deposited + 1}, so the deposit doesn't date the earlier ones.`,
    ),
    againstLock(
      check("The plan is the one locked", noLock, () => planChanges(entries.at(-1)!.plan, plan)),
    ),
    check("The plan runs", false, () =>
      attempt instanceof InputError
        ? [{ kind: "rerun", what: `The plan doesn't run: ${attempt.message}` }]
        : [],
    ),
    againstLock(
      check(
        "The data is that locked",
        noLock ||
          noRerun ||
          (unrecorded === inputs.length &&
            (inputs.length > 0 ? "the lock records no data" : "the plan simulates its data")),
        () => dataChanges(recorded, inputs),
        unrecorded > 0
          ? `The lock doesn't record ${count(unrecorded, "input")}.`
          : !!entries[0]?.inputs.length && "The data existed when the plan was locked.",
      ),
    ),
    ...(assignments.length > 0
      ? [
          check("The targets are those drawn", false, () =>
            assignments.flatMap(({ departures }) => departures),
          ),
        ]
      : []),
    check("The stored results came from this plan, lock and data", noStored, () =>
      originChanges(stored!, plan, entries, rerun),
    ),
    check(
      "The stored results reproduce",
      noStored || noRerun,
      () => resultChanges(stored!, rerun!),
      stored && rerun && allowances(stored, rerun),
    ),
    check(
      "The report's text, tables and SVG follow from its results",
      noStored || (!reportChanges && "another release wrote it, or only results.json is there"),
      () => reportChanges!,
    ),
  ];
  const labelOf = (id: string, status: Status): Status =>
    expect !== undefined && deposited < 0
      ? "exploratory"
      : overstated.includes(id)
        ? "amended"
        : status;
  return {
    schemaVersion: 1,
    passed: checks.every(({ discrepancies }) => discrepancies.length === 0),
    title: rerun?.title,
    planHash: hashOf(plan),
    simulated: rerun?.pooled.simulated ?? false,
    checks,
    amendments: entries.flatMap((entry, index) =>
      entry.reason === undefined || index === 0
        ? []
        : {
            date: entry.date,
            reason: entry.reason,
            changes: changesSince(entries.slice(0, index), entry),
          },
    ),
    results: [...statuses].map(([id, status]) => ({ id, status: labelOf(id, status) })),
  };
}

/** What the comparison of results allowed for. */
function allowances(stored: Results, rerun: Results): string {
  const renamed = [...renamedRuns(stored, rerun)].map(([is, was]) => `${was} is now ${is}`);
  return [
    renamed.length > 0 && `A run is named after its folder: ${listOf(renamed)}.`,
    stored.tool.resampler !== rerun.tool.resampler &&
      "Another resampler made the results, so resampled values were compared within their Monte Carlo error.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** By the hash of the plan that a version really holds, which an edit to the lock can't fake. */
function depositedVersion(entries: readonly LockEntry[], expect: string): number {
  const wanted = digitsOf(expect);
  return entries.findIndex(({ plan }) => hashOf(plan).startsWith(wanted));
}

function digitsOf(expect: string): string {
  const wanted = expect
    .trim()
    .toLowerCase()
    .replace(/^sha-?256:/, "");
  if (!new RegExp(`^[0-9a-f]{${SHORTEST_HASH},64}$`).test(wanted)) {
    throw new InputError(
      "--expect",
      "this is no hash.",
      `Give the plan's hash as lock printed it, or its first ${SHORTEST_HASH} digits or more.`,
    );
  }
  return wanted;
}

function originChanges(
  { provenance }: Results,
  plan: CanonicalPlan,
  entries: readonly LockEntry[],
  rerun?: Results,
): Change[] {
  if (!provenance)
    return [{ kind: "provenance", what: "The stored results didn't come from a plan." }];
  const since = (change: Change): Change => ({
    ...change,
    what: `Since the results were stored: ${change.what.replace(/^The/, "the")}`,
  });
  const { lock } = provenance;
  const lockChange = {
    kind: "lock",
    what: "The results were made under a lock that this one doesn't continue.",
    before: lock && short(lock.hash),
    after: entries[0] && short(entries.at(-1)!.hash),
  };
  const version = entries.findIndex(({ hash }) => hash === lock?.hash);
  // The report prints these, so they must be what the plan and the lock give.
  const stated: [name: string, stored: unknown, found: unknown][] = [
    ["plan's hash", provenance.planHash, hashOf(provenance.plan)],
    ["account of the lock", lock, version < 0 ? lock : lockRecord(entries.slice(0, version + 1))],
  ];
  return [
    ...stated
      .filter(([, was, is]) => hashOf([was]) !== hashOf([is]))
      .map(([name, was, is]) => ({
        kind: "provenance",
        what: `The ${name} in the stored results was edited.`,
        before: describeValue(was),
        after: describeValue(is),
      })),
    ...[
      ...planChanges(provenance.plan, plan),
      ...dataChanges(provenance.inputs, rerun?.provenance!.inputs ?? []),
    ].map(since),
    ...(lock && version < 0 ? [lockChange] : []),
    ...(!lock && entries.length > 0
      ? [
          {
            kind: "lock",
            what: "The results were made without this lock, so the plan may have been locked after they were seen.",
          },
        ]
      : []),
  ];
}
