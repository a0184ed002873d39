// Whether stored results came from this plan, this lock and this data.
import type { Results } from "../analysis/results.js";
import type { CanonicalPlan, InputHash, Provenance } from "../model/provenance.js";
import { describeValue } from "../model/text.js";
import { RESAMPLER_VERSION } from "../stats/random.js";
import { hashOf, sameValue, shortHash } from "./canonical.js";
import { planChanges, type Change } from "./changes.js";
import { dataChanges } from "./data-hashes.js";
import { pathOf } from "./differences.js";
import { FIRST_RELEASE, isKnownRelease, isRelease } from "./first-release.js";
import { laterKeysIn } from "./later-keys.js";
import type { LockEntry } from "./lock.js";
import { lockRecord } from "./registration.js";

export const SINCE_STORED = "Since the results were stored: ";

export function originChanges(
  stored: Provenance | undefined,
  plan: CanonicalPlan,
  entries: readonly LockEntry[],
  inputs: readonly InputHash[],
): Change[] {
  if (!stored) return [{ kind: "provenance", what: "The stored results didn't come from a plan." }];
  const changesSince = [...planChanges(stored.plan, plan), ...dataChanges(stored.inputs, inputs)];
  return [
    ...editedStatements(stored, entries),
    ...changesSince.map((change) => ({
      ...change,
      what: `${SINCE_STORED}${change.what.replace(/^The/, "the")}`,
    })),
    ...lockChanges(stored.lock, entries),
  ];
}

/** Results that state the first release are allowed its faults, so the statement is checked. */
export function releaseChanges(stored: Results): Change[] {
  const { version, resampler } = stored.tool;
  if (isKnownRelease(version) && resampler !== RESAMPLER_VERSION) {
    const what = `The stored results name a resampler that release ${version} doesn't have.`;
    return [
      { kind: "provenance", what, before: String(resampler), after: String(RESAMPLER_VERSION) },
    ];
  }
  if (!isRelease(stored.tool.version, FIRST_RELEASE)) {
    const what = "The stored results leave out what an amendment changed.";
    return omitsChanges(stored.provenance?.lock) ? [{ kind: "provenance", what }] : [];
  }
  const [way] = laterKeysIn(stored);
  if (!way) return [];
  const what = `The stored results say that release ${FIRST_RELEASE} made them, but it never wrote ${pathOf(way)}.`;
  return [{ kind: "provenance", what }];
}

/** The report prints the plan's hash and an account of the lock, so they must be the true ones. */
function editedStatements(
  { planHash, plan, lock }: Provenance,
  entries: readonly LockEntry[],
): Change[] {
  const changes = editOf("plan's hash", planHash, hashOf(plan));
  const version = entries.findIndex(({ hash }) => hash === lock?.hash);
  if (version >= 0) {
    const record = lockRecord(entries.slice(0, version + 1));
    if (omitsChanges(lock)) {
      record.amendments = record.amendments.map(({ date, reason }) => ({ date, reason }));
    }
    changes.push(...editOf("account of the lock", lock, record));
  }
  return changes;
}

/** The first release gave only an amendment's date and reason. */
function omitsChanges(lock: Provenance["lock"]): boolean {
  return lock?.amendments.some(({ changes }) => changes === undefined) ?? false;
}

function editOf(name: string, stored: unknown, found: unknown): Change[] {
  if (sameValue(stored, found)) return [];
  const what = `The ${name} in the stored results was edited.`;
  return [{ kind: "provenance", what, before: describeValue(stored), after: describeValue(found) }];
}

function lockChanges(stored: Provenance["lock"], entries: readonly LockEntry[]): Change[] {
  const last = entries.at(-1);
  if (!stored) {
    const what =
      "The results were made without this lock, so the plan may have been locked after they were seen.";
    return last ? [{ kind: "lock", what }] : [];
  }
  if (entries.some(({ hash }) => hash === stored.hash)) return [];
  const what = "The results were made under a lock that this one doesn't continue.";
  return [
    { kind: "lock", what, before: shortHash(stored.hash), after: last && shortHash(last.hash) },
  ];
}
