import { existsSync } from "node:fs";
import { InputError } from "../model/problems.js";
import { listOf } from "../model/text.js";
import { VERSION } from "../model/version.js";
import { chunksOf } from "../node/folder-source.js";
import { isObject, parseJson } from "../io/json.js";
import { readText } from "../io/decode.js";
import { hashOf } from "./canonical.js";
import { type CanonicalPlan } from "../model/provenance.js";
import { planChanges, type Change } from "./changes.js";
import { dataChanges, short } from "./input-record.js";
import { type InputHash } from "../model/provenance.js";

export interface LockEntry {
  /** By the locking machine's clock, so it proves nothing. */
  date: string;
  tool: string;
  /** Present for an amendment. */
  reason?: string;
  planHash: string;
  plan: CanonicalPlan;
  /** Of those inputs that existed. */
  inputs: InputHash[];
  /** The entry before's `hash`. */
  previous?: string;
  /** Of all the rest. */
  hash: string;
}

/** Every version of a plan, oldest first. */
export interface Lock {
  lockVersion: 1;
  entries: LockEntry[];
}

export const lockFileOf = (planFile: string): string =>
  `${planFile.replace(/\.(ya?ml|json)$/i, "")}.lock.json`;

/** A lock whose `flaws` are not empty has been edited, and is not to be trusted. Undefined if there is none. */
export async function readLock(
  planFile: string,
): Promise<{ entries: LockEntry[]; flaws: Change[] } | undefined> {
  const file = lockFileOf(planFile);
  if (!existsSync(file)) return undefined;
  const json = parseJson(await readText(chunksOf(file), file, () => {}), file);
  if (isObject(json) && typeof json.lockVersion === "number" && json.lockVersion > 1) {
    throw new InputError(
      file,
      `this lock is in version ${json.lockVersion}, and this release reads version 1.`,
      "Upgrade directedness.",
    );
  }
  const entries =
    isObject(json) && json.lockVersion === 1 && Array.isArray(json.entries) ? json.entries : [];
  if (entries.length === 0 || !entries.every(isEntry))
    return {
      entries: [],
      flaws: [
        { kind: "lock", what: "The lock was edited or damaged: it is not as the tool writes one." },
      ],
    };
  return {
    entries,
    flaws: entries.flatMap((entry, index) => flawsOf(entry, entries[index - 1], index + 1)),
  };
}

function isEntry(entry: unknown): entry is LockEntry {
  const isHash = (own: unknown): boolean =>
    isObject(own) &&
    typeof own.sha256 === "string" &&
    (own.files === undefined || (Array.isArray(own.files) && own.files.every(isObject)));
  if (
    !isObject(entry) ||
    !isObject(entry.plan) ||
    !Array.isArray(entry.inputs) ||
    !entry.inputs.every(isHash)
  )
    return false;
  return [
    entry.date,
    entry.tool,
    entry.planHash,
    entry.hash,
    entry.reason ?? "",
    entry.previous ?? "",
  ].every((own) => typeof own === "string");
}

function flawsOf(entry: LockEntry, earlier: LockEntry | undefined, number: number): Change[] {
  const checks: [string, string | undefined, string | undefined][] = [
    ["its plan doesn't give its plan's hash", entry.planHash, hashOf(entry.plan)],
    ["it doesn't give its own hash", entry.hash, hashOf({ ...entry, hash: undefined })],
    ["it doesn't follow the version before it", entry.previous, earlier?.hash],
    [
      "it changes the plan and gives no reason",
      entry.reason === undefined ? earlier?.planHash : undefined,
      entry.reason === undefined && earlier ? entry.planHash : undefined,
    ],
  ];
  const [problem, before, after] = checks.find(([, stated, found]) => stated !== found) ?? [];
  return problem
    ? [
        {
          kind: "lock",
          what: `Version ${number} in the lock was edited: ${problem}.`,
          before: before && short(before),
          after: after && short(after),
        },
      ]
    : [];
}

/** For each input, what the lock last recorded of it. */
export function lockedInputs(entries: readonly LockEntry[]): InputHash[] {
  return entries.reduce<InputHash[]>(
    (known, { inputs }) => [
      ...known.filter((own) => !inputs.some(({ input }) => input === own.input)),
      ...inputs,
    ],
    [],
  );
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

export type LockAction = "locked" | "amended" | "data-recorded" | "unchanged";

/** The lock with this plan as its last version. Data that has appeared since is recorded without an amendment. */
export function extend(
  entries: readonly LockEntry[],
  now: Pick<LockEntry, "plan" | "inputs" | "reason" | "date">,
  file: string,
): { lock: Lock; action: LockAction } {
  const { plan, inputs, reason, date } = now;
  const changes = entries.length > 0 ? changesSince(entries, now) : [];
  if (changes.length > 0 && reason === undefined) {
    const found = listOf(
      changes.map(({ what }) => what.replace(/^The/, "the").slice(0, -1)),
      3,
    );
    throw new InputError(
      file,
      `since it was locked, ${found}.`,
      'Undo that, or record it with --amend "the reason".',
    );
  }
  if (changes.length === 0 && reason !== undefined) {
    throw new InputError(
      file,
      entries.length > 0 ? "nothing has changed since it was locked." : "it is not locked yet.",
      "Leave out --amend.",
    );
  }
  const known = lockedInputs(entries);
  const isNew = inputs.some(({ input }) => !known.some((own) => own.input === input));
  const action =
    entries.length === 0
      ? "locked"
      : reason !== undefined
        ? "amended"
        : isNew
          ? "data-recorded"
          : "unchanged";
  const entry = {
    date,
    tool: VERSION,
    reason,
    planHash: hashOf(plan),
    plan,
    inputs,
    previous: entries.at(-1)?.hash,
  };
  return {
    action,
    lock: {
      lockVersion: 1,
      entries:
        action === "unchanged" ? [...entries] : [...entries, { ...entry, hash: hashOf(entry) }],
    },
  };
}
