// What a lock holds, and how a version is added to it.
import { InputError } from "../model/problems.js";
import type { CanonicalPlan, InputHash } from "../model/provenance.js";
import { listOf } from "../model/text.js";
import { VERSION } from "../model/version.js";
import { hashOf } from "./canonical.js";
import { planChanges, type Change } from "./changes.js";
import { dataChanges } from "./data-hashes.js";

export interface LockEntry {
  /** By the locking machine's clock, so it proves nothing. */
  date: string;
  tool: string;
  /** Present for an amendment. */
  reason?: string;
  planHash: string;
  plan: CanonicalPlan;
  /** The hashes of those inputs that existed. */
  inputs: InputHash[];
  /** The `hash` of the entry before this one. */
  previous?: string;
  /** The hash of all the other keys of this entry. */
  hash: string;
}

/** Every version of a plan, oldest first. */
export interface Lock {
  lockVersion: 1;
  entries: LockEntry[];
}

export type LockAction = "locked" | "amended" | "data-recorded" | "unchanged";

type NewVersion = Pick<LockEntry, "plan" | "inputs" | "reason" | "date">;

export function lockFileOf(planFile: string): string {
  return `${planFile.replace(/\.(ya?ml|json)$/i, "")}.lock.json`;
}

/** For each input, what the lock last recorded of it. */
export function lockedInputs(entries: readonly LockEntry[]): InputHash[] {
  let records: InputHash[] = [];
  for (const { inputs } of entries) {
    const stillCurrent = records.filter((record) => !isRecorded(record, inputs));
    records = [...stillCurrent, ...inputs];
  }
  return records;
}

/** The hash of the last version's plan together with its data. Undefined if no data is recorded. */
export function studyHashOf(entries: readonly LockEntry[]): string | undefined {
  const lines = lockedInputs(entries).map(({ input, sha256 }) => `${sha256}  ${input}`);
  return lines.length > 0 ? hashOf([hashOf(entries.at(-1)!.plan), ...lines.sort()]) : undefined;
}

export function isRecorded({ input }: InputHash, records: readonly InputHash[]): boolean {
  return records.some((record) => record.input === input);
}

/** How a plan and its data differ from the last of these versions. */
export function changesSince(
  entries: readonly LockEntry[],
  { plan, inputs }: Pick<LockEntry, "plan" | "inputs">,
): Change[] {
  return [
    ...planChanges(entries.at(-1)!.plan, plan),
    ...dataChanges(lockedInputs(entries), inputs),
  ];
}

/** The lock with this plan as its last version. Data that has appeared since is recorded without an amendment. */
export function extendLock(
  entries: readonly LockEntry[],
  version: NewVersion,
  planFile: string,
): { lock: Lock; action: LockAction } {
  checkReason(entries, version, planFile);
  const action = actionFor(entries, version);
  if (action === "unchanged") return { action, lock: { lockVersion: 1, entries: [...entries] } };

  const { plan, inputs, reason, date } = version;
  const previous = entries.at(-1)?.hash;
  const entry = { date, tool: VERSION, reason, planHash: hashOf(plan), plan, inputs, previous };
  const hashedEntry = { ...entry, hash: hashOf(entry) };
  return { action, lock: { lockVersion: 1, entries: [...entries, hashedEntry] } };
}

/** A change needs a reason, and a reason needs a change. */
function checkReason(entries: readonly LockEntry[], version: NewVersion, planFile: string): void {
  const changes = entries.length > 0 ? changesSince(entries, version) : [];
  if (changes.length > 0 && version.reason === undefined) {
    const clauses = changes.map(({ what }) => what.replace(/^The/, "the").slice(0, -1));
    throw new InputError(
      planFile,
      `since it was locked, ${listOf(clauses, 3)}.`,
      'Undo that, or record it with --amend "the reason".',
    );
  }
  if (changes.length === 0 && version.reason !== undefined) {
    throw new InputError(
      planFile,
      entries.length > 0 ? "nothing has changed since it was locked." : "it is not locked yet.",
      "Leave out --amend.",
    );
  }
}

function actionFor(entries: readonly LockEntry[], { inputs, reason }: NewVersion): LockAction {
  if (entries.length === 0) return "locked";
  if (reason !== undefined) return "amended";
  const records = lockedInputs(entries);
  return inputs.every((input) => isRecorded(input, records)) ? "unchanged" : "data-recorded";
}
