// Whether a lock is still as the tool wrote it.
import { isObject } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { hashOf, shortHash } from "./canonical.js";
import type { Change } from "./changes.js";
import type { LockEntry } from "./lock.js";

/** A lock with any `flaws` has been edited, and is not to be trusted. */
export interface VerifiedLock {
  file: string;
  entries: LockEntry[];
  flaws: Change[];
}

/** `json` is what the lock's file holds, or undefined if that isn't JSON. */
export function verifyLock(json: unknown, file: string): VerifiedLock {
  if (isObject(json) && typeof json.lockVersion === "number" && json.lockVersion > 1) {
    throw new InputError(
      file,
      `this lock is in version ${json.lockVersion}, and this release reads version 1.`,
      "Upgrade directedness.",
    );
  }
  const entries = isObject(json) && json.lockVersion === 1 ? json.entries : undefined;
  if (!Array.isArray(entries) || entries.length === 0 || !entries.every(isEntry)) {
    const what = "The lock was edited or damaged: it is not as the tool writes one.";
    return { file, entries: [], flaws: [{ kind: "lock", what }] };
  }
  const flaws = entries.flatMap(
    (entry, index) => flawOf(entry, entries[index - 1], index + 1) ?? [],
  );
  return { file, entries, flaws };
}

function isEntry(entry: unknown): entry is LockEntry {
  if (!isObject(entry) || !isObject(entry.plan)) return false;
  if (!Array.isArray(entry.inputs) || !entry.inputs.every(isInputHash)) return false;
  const { date, tool, planHash, hash, reason, previous } = entry;
  const texts = [date, tool, planHash, hash, reason ?? "", previous ?? ""];
  return texts.every((text) => typeof text === "string");
}

function isInputHash(record: unknown): boolean {
  if (!isObject(record) || typeof record.sha256 !== "string") return false;
  const { files } = record;
  return files === undefined || (Array.isArray(files) && files.every(isObject));
}

/** The first sign that an entry was edited. Versions are numbered from 1. */
function flawOf(
  entry: LockEntry,
  earlier: LockEntry | undefined,
  version: number,
): Change | undefined {
  const flaw = (problem: string, stated?: string, found?: string): Change => ({
    kind: "lock",
    what: `Version ${version} in the lock was edited: ${problem}.`,
    before: stated && shortHash(stated),
    after: found && shortHash(found),
  });
  const planHash = hashOf(entry.plan);
  if (entry.planHash !== planHash) {
    return flaw("its plan doesn't give its plan's hash", entry.planHash, planHash);
  }
  const entryHash = hashOf({ ...entry, hash: undefined });
  if (entry.hash !== entryHash) return flaw("it doesn't give its own hash", entry.hash, entryHash);
  if (entry.previous !== earlier?.hash) {
    return flaw("it doesn't follow the version before it", entry.previous, earlier?.hash);
  }
  if (earlier && entry.reason === undefined && earlier.planHash !== entry.planHash) {
    return flaw("it changes the plan and gives no reason", earlier.planHash, entry.planHash);
  }
  return undefined;
}
