// Compares a lock with the hash that its author deposited with a registry.
import { InputError } from "../model/problems.js";
import type { CanonicalPlan, InputHash, Status } from "../model/provenance.js";
import { listOf } from "../model/text.js";
import { madeCheck, skippedCheck, type AuditCheck } from "./audit-check.js";
import { hashOf, SHORT_HASH_DIGITS } from "./canonical.js";
import { dataChanges } from "./data-hashes.js";
import { FIRST_BOOTSTRAP, FIRST_RELEASE } from "./first-release.js";
import { isRecorded, lockedInputs, studyHashOf, type LockEntry } from "./lock.js";
import { specificationOf } from "./registration.js";

export interface Deposit {
  /** As the reviewer gave it. */
  hash: string;
  /** The index of the lock's version that has this hash, if any has. */
  version?: number;
  /** The inputs whose data it vouches for. */
  inputs: InputHash[];
  /** The results that the lock labels pre-specified, though the deposited version differs. */
  overstated: string[];
}

/** What is being audited: the plan, its data, and the labels that the lock gives. */
export interface Audited {
  plan: CanonicalPlan;
  inputs: readonly InputHash[];
  statuses: ReadonlyMap<string, Status>;
}

/** The hash is of a version's plan, of its plan and data together, or of one of its inputs. */
export function findDeposit(hash: string, entries: readonly LockEntry[], study: Audited): Deposit {
  const digits = digitsOf(hash);
  for (const [version, entry] of entries.entries()) {
    const history = entries.slice(0, version + 1);
    const recorded = lockedInputs(history);
    // Each version's plan is hashed afresh, since the hash written beside it could have been edited.
    const isOfPlan = hashOf(entry.plan).startsWith(digits);
    const isOfBoth = studyHashOf(history)?.startsWith(digits) ?? false;
    const inputs = recorded.filter(({ sha256 }) => isOfBoth || sha256.startsWith(digits));
    if (!isOfPlan && inputs.length === 0) continue;

    // A lock's first version can be written at any time, so a deposited hash outranks it.
    const differs = (id: string): boolean =>
      dataChanges(inputs, study.inputs).length > 0 ||
      ((isOfPlan || isOfBoth) &&
        specificationOf(entry.plan, id) !== specificationOf(study.plan, id));
    const overstated = [...study.statuses.keys()].filter(
      (id) => study.statuses.get(id) === "pre-specified" && differs(id),
    );
    return { hash, version, inputs, overstated };
  }
  return { hash, inputs: [], overstated: [] };
}

export function checkDeposits(
  deposits: readonly Deposit[],
  entries: readonly LockEntry[],
  study: Audited,
): AuditCheck[] {
  const name = "The lock holds the deposited hash";
  if (deposits.length === 0) return [skippedCheck(name, "no hash was given (--expect)")];
  return deposits.map(({ hash, version, inputs, overstated }) => {
    if (version === undefined) return checkUnlockedHash(name, hash, entries, study.plan);
    const discrepancies = overstated.map((id) => ({
      kind: "deposit",
      what: `The lock labels ${id} pre-specified, but it is not as in the deposited version.`,
    }));
    const followsAmendment = entries
      .slice(0, version + 1)
      .some(({ reason }) => reason !== undefined);
    const isLate = inputs.length === 0 ? version > 0 : followsAmendment;
    const notes = [
      isLate &&
        `It is that of version ${version + 1}, so the deposit doesn't date the earlier ones.`,
      entries[0]!.inputs.length === 0 && undatedData(deposits, study),
    ];
    return madeCheck(name, discrepancies, notes.filter(Boolean).join(" ") || undefined);
  });
}

/**
 * A plan's hash is the same after its data is edited and its lock made anew. A plan that was locked
 * before its data can have no other hash to deposit, so there this is a remark and no concern.
 */
export function undatedData(deposits: readonly Deposit[], { inputs }: Audited): string | undefined {
  if (deposits.length === 0 || deposits.some(({ version }) => version === undefined))
    return undefined;
  const dated = deposits.flatMap((deposit) => deposit.inputs);
  const undated = inputs.filter((input) => !isRecorded(input, dated)).map(({ input }) => input);
  if (undated.length === 0) return undefined;
  return (
    `No deposited hash covers the data (${listOf(undated)}), so it could have been edited and locked ` +
    "anew. Give --expect the hash of the plan and its data too, if that was deposited."
  );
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
  const problem = entries.some((entry) => hadHash(entry.plan))
    ? `${FIRST_RELEASE_HASH} The lock has other intervals: restore the first lock, or add that line and lock with --amend.`
    : "No version in the lock has the deposited hash: the plan or the data is not what was deposited.";
  const planHash = entries[0]?.planHash ?? hashOf(plan);
  const studyHash = studyHashOf(entries);
  const what = studyHash ? `${problem} With its data, the plan's hash is ${studyHash}.` : problem;
  return madeCheck(name, [{ kind: "deposit", what, before: hash, after: planHash }]);
}

/** A result's status, lowered to what the deposits bear out. */
export function statusGiven(deposits: readonly Deposit[], id: string, status: Status): Status {
  if (deposits.some(({ version }) => version === undefined)) return "exploratory";
  return deposits.some(({ overstated }) => overstated.includes(id)) ? "amended" : status;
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
      `Give a hash as lock printed it, or its first ${SHORT_HASH_DIGITS} digits or more.`,
    );
  }
  return digits;
}
