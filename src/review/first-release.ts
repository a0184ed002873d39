// Release 0.1.0 gave every plan a bootstrap, so what it locked or stored is read as it was meant.
import type { Results } from "../analysis/results.js";
import { STATISTICAL_OPTIONS, type StatisticalOptions } from "../model/options.js";
import { VERSION } from "../model/version.js";
import type { Plan } from "../plan/plan.js";
import { laterKeysIn } from "./later-keys.js";
import type { LockEntry } from "./lock.js";
import type { VerifiedLock } from "./verify-lock.js";

type Bootstrap = StatisticalOptions["bootstrap"];

export const FIRST_RELEASE = "0.1.0";

/** What the first release took a plan to mean, where the plan didn't say. */
export const FIRST_BOOTSTRAP = "percentile";

/** A version may carry a build's label, as in `0.1.0+local`. */
export function isRelease(version: string, release: string): boolean {
  return version.split("+")[0] === release;
}

/** The releases that this one knows have all had the same resampler. */
export function isKnownRelease(version: string): boolean {
  return [FIRST_RELEASE, VERSION].some((release) => isRelease(version, release));
}

/** Results without a bootstrap, or with a later key, are not the first release's, whatever they state. */
export function isFromFirstRelease(results: Results): boolean {
  const { tool, options } = results;
  if (!isRelease(tool.version, FIRST_RELEASE) || options.bootstrap === "none") return false;
  return laterKeysIn(results).next().done === true;
}

export function goesBackToFirstRelease(entries: readonly LockEntry[]): boolean {
  return entries.some(({ tool }) => isRelease(tool, FIRST_RELEASE));
}

export function isSound(lock: VerifiedLock | undefined): lock is VerifiedLock {
  return lock !== undefined && lock.flaws.length === 0;
}

/** The bootstrap that a lock keeps for a plan that names none. Only a lock of the first release keeps one. */
export function keptBootstrap(entries: readonly LockEntry[]): Bootstrap | undefined {
  if (!goesBackToFirstRelease(entries)) return undefined;
  const { data: bootstrap } = STATISTICAL_OPTIONS.bootstrap.safeParse(
    entries.at(-1)!.plan.bootstrap,
  );
  return bootstrap === "none" ? undefined : bootstrap;
}

export function withKeptBootstrap(plan: Plan, lock: VerifiedLock | undefined): Plan {
  const bootstrap = plan.bootstrap ?? (isSound(lock) ? keptBootstrap(lock.entries) : undefined);
  return bootstrap === undefined ? plan : { ...plan, bootstrap };
}

/** Whether neither a plan nor its lock says which intervals it means. */
export function leavesBootstrapOpen(plan: Plan, lock: VerifiedLock | undefined): boolean {
  return plan.bootstrap === undefined && !isSound(lock);
}
