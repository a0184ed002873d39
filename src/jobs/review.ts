import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, type Warning } from "../model/problems.js";
import { VERSION } from "../model/version.js";
import { nodePlatform } from "../node/report-platform.js";
import type { ClaimsCheck } from "../review/claims/check.js";
import { pathsOf, type Plan } from "../plan/plan.js";
import { withInputPaths } from "../plan/redirect.js";
import type { Results } from "../analysis/results.js";
import type { Audit } from "../review/audit.js";
import type { Change } from "../review/changes.js";
import { hashInputs } from "../review/data-hashes.js";
import type { Lock, LockAction } from "../review/lock.js";
import { loadPlan, runPlan, type Hooks } from "./analyze.js";
import { loadResults } from "./write.js";

interface OwnData {
  /** Your copy of the data: a path for each of the plan's inputs, in order. */
  inputs?: readonly string[];
}

export interface LockOptions extends OwnData {
  /** The reason for a change to a plan that is already locked. */
  amend?: string;
  /** False leaves the data unrecorded, for a study that is still being collected. */
  data?: boolean;
}

export interface Locked {
  schemaVersion: 1;
  action: LockAction;
  file: string;
  /** The hash to deposit. */
  planHash: string;
  lock: Lock;
  warnings: Warning[];
}

async function planOf(file: string, inputs: OwnData["inputs"]): Promise<Plan> {
  const plan = await loadPlan(file);
  return inputs ? withInputPaths(plan, inputs) : plan;
}

/** Records a plan, and the hashes of any data that exists, in a lock file beside it. */
export async function lockPlan(
  file: string,
  { amend, data = true, inputs: paths }: LockOptions = {},
): Promise<Locked> {
  if (amend?.trim() === "")
    throw new InputError("--amend", "the reason is empty.", "Say why the plan changed.");
  if (paths && !data)
    throw new InputError("--input", "--no-data reads no input.", "Give one or the other.");
  // A path that the user gave must be there, and one in the plan need not.
  const absent = paths?.find((path) => !existsSync(path));
  if (absent !== undefined)
    throw new InputError(absent, "there is no such file or folder.", "Correct --input.");
  const { canonicalPlan } = await import("../review/canonical.js");
  const { extend, lockFileOf, readLock } = await import("../review/lock.js");
  const plan = await planOf(file, paths);
  const { entries = [], flaws = [] } = (await readLock(file)) ?? {};
  if (flaws[0])
    throw new InputError(
      lockFileOf(file),
      flaws[0].what,
      "Restore it: a lock is only ever added to.",
    );
  const { inputs, warnings } = data ? await hashInputs(plan) : { inputs: [], warnings: [] };
  const { lock, action } = extend(
    entries,
    { plan: canonicalPlan(plan), inputs, reason: amend, date: new Date().toISOString() },
    file,
  );
  if (action !== "unchanged")
    (await import("../node/write-file.js")).replaceFile(
      lockFileOf(file),
      `${JSON.stringify(lock, null, 2)}\n`,
    );
  return {
    schemaVersion: 1,
    action,
    file: lockFileOf(file),
    planHash: lock.entries.at(-1)!.planHash,
    lock,
    warnings,
  };
}

export interface AuditOptions extends OwnData {
  /** The report to verify: its folder, or its results.json. */
  results?: string;
  /** The plan's hash, as a registry has it. */
  expect?: string;
}

/** Reruns a plan, and compares it with its lock and with any stored report. */
export async function auditPlan(
  file: string,
  { inputs, results, expect }: AuditOptions = {},
  hooks: Hooks = {},
): Promise<Audit> {
  const plan = await planOf(file, inputs);
  const lock = await (await import("../review/lock.js")).readLock(file);
  const stored = results === undefined ? undefined : await loadResults(results);
  const rerun = await runPlan(plan, hooks).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  const reportChanges = stored && (await reportChangesOf(stored, results!));
  const { canonicalPlan } = await import("../review/canonical.js");
  const audit = (await import("../review/audit.js")).auditOf({
    plan: canonicalPlan(plan),
    lock,
    expect,
    rerun,
    stored,
    reportChanges,
  });
  return JSON.parse(JSON.stringify(audit)) as Audit;
}

/** PDF and PNG are left out, since their compression may differ between machines. */
async function reportChangesOf(stored: Results, path: string): Promise<Change[] | undefined> {
  const folder = /\.json$/i.test(path) ? dirname(path) : path;
  if (stored.tool.version !== VERSION) return undefined;
  const { presentationOf } = await import("../analysis/presentation.view.js");
  const { reportFiles } = await import("../report/report-files.js");
  const files = await reportFiles(presentationOf(stored), [], () => {}, nodePlatform);
  const present = [...files].filter(
    ([name]) => name !== "results.json" && existsSync(join(folder, name)),
  );
  if (present.length === 0) return undefined;
  return present.flatMap(([name, content]) => {
    const found = readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n");
    const made = (content as string).replaceAll("\r\n", "\n");
    if (found === made) return [];
    let at = 0;
    while (found[at] === made[at]) at++;
    const around = (text: string): string =>
      text.slice(Math.max(text.lastIndexOf("\n", at - 1) + 1, at - 50), at + 30).split("\n")[0]!;
    return {
      kind: "report",
      what: `${name}, line ${found.slice(0, at).split("\n").length}, is not what its results give.`,
      before: around(found),
      after: around(made),
    };
  });
}

/** Compares printed numbers with a rerun of the claims' plan, and with each other. */
export async function checkClaims(
  file: string,
  { inputs }: OwnData = {},
  hooks: Hooks = {},
): Promise<ClaimsCheck> {
  const { claims, locate } = await (
    await import("../review/claims/claims-file.js")
  ).readClaims(file);
  if (inputs && claims.plan === undefined)
    throw new InputError(
      "--input",
      `${file} names no plan to rerun.`,
      "Add its plan, or leave this out.",
    );
  const plan = claims.plan === undefined ? undefined : await planOf(claims.plan, inputs);
  // A path that the user gave must be there, and one in the plan need not.
  const missing = plan && !inputs && pathsOf(plan).some((path) => !existsSync(path));
  const rerun = !plan
    ? "The claims name no plan to rerun."
    : missing
      ? "The plan's data isn't here: give it with --input."
      : await runPlan({ ...plan, figures: undefined }, hooks);
  return JSON.parse(
    JSON.stringify((await import("../review/claims/check.js")).checkClaims(claims, locate, rerun)),
  ) as ClaimsCheck;
}
