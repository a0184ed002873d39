// How a plan that is being run stands to its lock.
import type { Warn } from "../model/problems.js";
import type {
  Amendment,
  CanonicalPlan,
  InputHash,
  Provenance,
  Registration,
  Status,
} from "../model/provenance.js";
import type { Plan } from "../plan/plan.js";
import { canonicalPlan, hashOf } from "./canonical.js";
import { partsOf, type Change } from "./changes.js";
import { dataChanges } from "./data-hashes.js";
import { changesSince, lockedInputs, type LockEntry } from "./lock.js";
import type { VerifiedLock } from "./verify-lock.js";

export interface Circumstances {
  inputs: InputHash[];
  lock: VerifiedLock | undefined;
  nodeVersion: string;
}

export function registrationOf(
  plan: Plan,
  { inputs, lock, nodeVersion }: Circumstances,
  warn: Warn,
): Registration {
  const canonical = canonicalPlan(plan);
  const provenance = { planHash: hashOf(canonical), plan: canonical, inputs, node: nodeVersion };
  if (lock?.flaws[0]) {
    warn(
      "lock-broken",
      `${lock.flaws[0].what} Every result is labelled exploratory. Restore the plan's lock.`,
    );
  }
  if (!lock || lock.flaws[0]) return { provenance, statusOf: () => "exploratory" };

  warnOfChanges(changesSince(lock.entries, provenance), warn);
  return {
    provenance: { ...provenance, lock: lockRecord(lock.entries) },
    statusOf: (id) => statusOf(id, provenance, lock.entries),
  };
}

const MOST_CHANGES_TOLD = 3;

function warnOfChanges(changes: readonly Change[], warn: Warn): void {
  if (changes.length === 0) return;
  const sentences = changes.slice(0, MOST_CHANGES_TOLD).map(({ what }) => what);
  warn(
    "lock-differs",
    `This is not what was locked. ${sentences.join(" ")} Results that a change touches are ` +
      "labelled exploratory. See them all with audit, and record them with lock --amend.",
  );
}

function statusOf(id: string, { plan, inputs }: Provenance, entries: readonly LockEntry[]): Status {
  const follows = (version: LockEntry, recordedData: InputHash[]): boolean =>
    specificationOf(version.plan, id) === specificationOf(plan, id) &&
    dataChanges(recordedData, inputs).length === 0;
  const firstRecordedData = lockedInputs(entries.toReversed());
  if (follows(entries[0]!, firstRecordedData)) return "pre-specified";
  return follows(entries.at(-1)!, lockedInputs(entries)) ? "amended" : "exploratory";
}

/** What results say of the lock that they were made under. */
export function lockRecord(entries: readonly LockEntry[]): NonNullable<Provenance["lock"]> {
  return {
    hash: entries.at(-1)!.hash,
    dataExisted: entries[0]!.inputs.length > 0,
    amendments: entries.flatMap(
      (entry, index) => amendmentOf(entry, entries.slice(0, index)) ?? [],
    ),
  };
}

function amendmentOf(entry: LockEntry, earlier: readonly LockEntry[]): Amendment | undefined {
  const { date, reason } = entry;
  if (reason === undefined) return undefined;
  const changes = earlier.length > 0 ? changesSince(earlier, entry) : [];
  return {
    date,
    reason,
    changes: changes.map(({ what, before, after }) => ({ what, before, after })),
  };
}

const NOT_SETTINGS = ["title", "description", "analyses", "hypotheses", "families"];

/** A hash of all that decides one result: its request, the plan's settings, and the rest of its family. */
export function specificationOf(plan: CanonicalPlan, id: string): string {
  const requests = new Map([...partsOf(plan, "hypotheses"), ...partsOf(plan, "analyses")]);
  const families = plan.families as { hypotheses: string[] }[] | undefined;
  const family = families?.find(({ hypotheses }) => hypotheses.includes(id));
  const request = requests.get(id) ?? {};
  // A request's grouping replaces the plan's, but their filters add up.
  const settings = Object.entries(plan).filter(
    ([key]) => !NOT_SETTINGS.includes(key) && (key === "where" || !(key in request)),
  );
  return hashOf([
    Object.fromEntries(settings),
    request,
    family?.hypotheses.map((member) => requests.get(member)),
  ]);
}
