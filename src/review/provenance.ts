import type { Provenance, Registration } from "../model/provenance.js";
import type { Warn } from "../model/problems.js";
import { originOf } from "../plan/origin.js";
import type { Plan } from "../plan/plan.js";
import { canonicalPlan, hashOf } from "./canonical.js";
import { type CanonicalPlan } from "../model/provenance.js";
import { partsOf } from "./changes.js";
import { dataChanges } from "./input-record.js";
import { type InputHash } from "../model/provenance.js";
import { changesSince, lockedInputs, lockFileOf, readLock, type LockEntry } from "./lock.js";

export async function provenanceOf(
  plan: Plan,
  inputs: InputHash[],
  warn: Warn,
): Promise<Registration> {
  const canonical = canonicalPlan(plan);
  const provenance = {
    planHash: hashOf(canonical),
    plan: canonical,
    inputs,
    node: process.version,
  };
  const file = originOf(plan)?.file;
  const { entries = [], flaws = [] } = (file !== undefined && (await readLock(file))) || {};
  if (flaws[0])
    warn(
      "lock-broken",
      `${lockFileOf(file!)}: ${flaws[0].what} Every result is labelled exploratory. Restore the lock.`,
    );
  if (flaws[0] || !entries[0]) return { provenance, statusOf: () => "exploratory" };

  const changes = changesSince(entries, provenance);
  if (changes.length > 0) {
    warn(
      "lock-differs",
      `This is not what was locked. ${changes
        .slice(0, 3)
        .map(({ what }) => what)
        .join(" ")} Results that a change touches are ` +
        "labelled exploratory. See them all with audit, and record them with lock --amend.",
    );
  }
  const first = entries[0];
  const last = entries.at(-1)!;
  const holds = ({ plan: locked }: LockEntry, data: InputHash[], id: string): boolean =>
    specificationOf(locked, id) === specificationOf(canonical, id) &&
    dataChanges(data, inputs).length === 0;
  return {
    provenance: {
      ...provenance,
      lock: lockRecord(entries),
    },
    statusOf: (id) =>
      holds(first, lockedInputs(entries.toReversed()), id)
        ? "pre-specified"
        : holds(last, lockedInputs(entries), id)
          ? "amended"
          : "exploratory",
  };
}

/** What results say of the lock that they were made under. */
export function lockRecord(entries: readonly LockEntry[]): NonNullable<Provenance["lock"]> {
  return {
    hash: entries.at(-1)!.hash,
    dataExisted: entries[0]!.inputs.length > 0,
    amendments: entries.flatMap(({ date, reason }) =>
      reason === undefined ? [] : { date, reason },
    ),
  };
}

const NOT_SHARED = ["title", "description", "analyses", "hypotheses", "families"];

/** All that decides one result: its own keys, the plan's settings, and the rest of its family. */
export function specificationOf(plan: CanonicalPlan, id: string): string {
  const parts = new Map([...partsOf(plan, "hypotheses"), ...partsOf(plan, "analyses")]);
  const family = (plan.families as { hypotheses: string[] }[] | undefined)?.find(({ hypotheses }) =>
    hypotheses.includes(id),
  );
  const own = parts.get(id) ?? {};
  // An analysis's own grouping replaces the plan's, but filters add up.
  const shared = Object.entries(plan).filter(
    ([key]) => !NOT_SHARED.includes(key) && (key === "where" || !(key in own)),
  );
  return hashOf([
    Object.fromEntries(shared),
    own,
    family?.hypotheses.map((member) => parts.get(member)),
  ]);
}
