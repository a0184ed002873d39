// Compares a lock with the hash that its author deposited with a registry.
import { InputError } from "../model/problems.js";
import type { CanonicalPlan, Status } from "../model/provenance.js";
import { madeCheck, skippedCheck, type AuditCheck } from "./audit-check.js";
import { hashOf, SHORT_HASH_DIGITS } from "./canonical.js";
import { FIRST_BOOTSTRAP, FIRST_RELEASE } from "./first-release.js";
import type { LockEntry } from "./lock.js";
import { specificationOf } from "./registration.js";

export interface Deposit {
  /** As the reviewer gave it. */
  hash: string;
  /** The index of the lock's version that has this hash, if any has. */
  version?: number;
  /** The results that the lock labels pre-specified, though the deposited version differs. */
  overstated: string[];
}

export function findDeposit(
  hash: string,
  entries: readonly LockEntry[],
  plan: CanonicalPlan,
  statuses: ReadonlyMap<string, Status>,
): Deposit {
  // Each version's plan is hashed afresh, since the hash written beside it could have been edited.
  const digits = digitsOf(hash);
  const version = entries.findIndex((entry) => hashOf(entry.plan).startsWith(digits));
  if (version < 0) return { hash, overstated: [] };

  // A lock's first version can be written at any time, so a deposited hash outranks it.
  const overstated = [...statuses.keys()].filter(
    (id) =>
      statuses.get(id) === "pre-specified" &&
      specificationOf(entries[version]!.plan, id) !== specificationOf(plan, id),
  );
  return { hash, version, overstated };
}

export function checkDeposit(
  deposit: Deposit | undefined,
  entries: readonly LockEntry[],
  plan: CanonicalPlan,
): AuditCheck {
  const name = "The lock holds the deposited hash";
  if (!deposit) return skippedCheck(name, "no hash was given (--expect)");
  if (deposit.version === undefined) return checkUnlockedHash(name, deposit.hash, entries, plan);
  const discrepancies = deposit.overstated.map((id) => ({
    kind: "deposit",
    what: `The lock labels ${id} pre-specified, but it is not as in the deposited version.`,
  }));
  const note = `It is that of version ${deposit.version + 1}, so the deposit doesn't date the earlier ones.`;
  return madeCheck(name, discrepancies, deposit.version > 0 ? note : undefined);
}

const FIRST_RELEASE_HASH =
  `The deposited hash is that of this plan with bootstrap: ${FIRST_BOOTSTRAP}, which release ` +
  `${FIRST_RELEASE} took every plan to mean that didn't say.`;

/** No version in the lock has this hash, but the plan may have it, or may have had it under the first release. */
function checkUnlockedHash(
  name: string,
  hash: string,
  entries: readonly LockEntry[],
  plan: CanonicalPlan,
): AuditCheck {
  const hasHash = (candidate: CanonicalPlan): boolean =>
    hashOf(candidate).startsWith(digitsOf(hash));
  const hadHash = (candidate: CanonicalPlan): boolean =>
    candidate.bootstrap === "none" && hasHash({ ...candidate, bootstrap: FIRST_BOOTSTRAP });
  if (entries.length === 0 && hasHash(plan)) {
    return skippedCheck(name, "there is no lock, but the plan has that hash");
  }
  if (entries.length === 0 && hadHash(plan)) {
    const note = `${FIRST_RELEASE_HASH} Add that line to the plan, to keep the hash and its intervals.`;
    return { ...skippedCheck(name, "there is no lock, but the plan had that hash"), note };
  }
  const what = entries.some((entry) => hadHash(entry.plan))
    ? `${FIRST_RELEASE_HASH} The lock has other intervals: restore the first lock, or add that line and lock with --amend.`
    : "No version in the lock has the deposited hash.";
  const after = entries[0]?.planHash ?? hashOf(plan);
  return madeCheck(name, [{ kind: "deposit", what, before: hash, after }]);
}

/** A result's status, lowered to what the deposit bears out. */
export function statusGiven(deposit: Deposit | undefined, id: string, status: Status): Status {
  if (!deposit) return status;
  if (deposit.version === undefined) return "exploratory";
  return deposit.overstated.includes(id) ? "amended" : status;
}

function digitsOf(hash: string): string {
  const digits = hash
    .trim()
    .toLowerCase()
    .replace(/^sha-?256:/, "");
  if (!new RegExp(`^[0-9a-f]{${SHORT_HASH_DIGITS},64}$`).test(digits)) {
    throw new InputError(
      "--expect",
      "this is no hash.",
      `Give the plan's hash as lock printed it, or its first ${SHORT_HASH_DIGITS} digits or more.`,
    );
  }
  return digits;
}
