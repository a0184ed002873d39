import { InputError, type Warn } from "../model/problems.js";
import type { Outcomes, Run } from "../model/run.js";
import { quote } from "../model/text.js";
import type { FoundRun } from "./discover.js";

/** An id such as 20250514_093012_481516 gives the microsecond, so no two runs share it by chance. */
const TIMESTAMP_ID = /^\d{8}_\d{6}_\d{6}$/;

/** Refuses a run that was given twice, and warns of two that look like one under different names. */
export function checkDuplicateRuns(runs: readonly FoundRun[], warn: Warn): void {
  const isCopy = copyTest();
  const reported = new Set<FoundRun>();
  for (const [index, a] of runs.entries()) {
    for (const b of runs.slice(index + 1)) {
      if (a.run.name === b.run.name && (isCopy(a.run, b.run) || isCountsOf(a.run, b.run))) {
        throw new InputError(
          b.place,
          `the run ${quote(a.run.name)} is also in ${a.place}, and would count twice.`,
          "Give only one of them.",
        );
      }
      if (a.place === b.place || reported.has(b)) continue;
      if (isCopy(a.run, b.run) || shareTimestampedChild(a.run, b.run)) {
        reported.add(b);
        warn(
          "duplicate-run",
          "Two runs have the same children. If one is a copy or a continuation of the other, " +
            "the pooled results count those twice: leave one out.",
          `${b.place} (like ${a.place})`,
        );
      }
    }
  }
}

/** A fingerprint takes a pass over every outcome, so the test makes each at most once. */
function copyTest(): (a: Run, b: Run) => boolean {
  const fingerprints = new Map<Run, string>();
  const fingerprint = (run: Run): string => {
    if (!fingerprints.has(run)) fingerprints.set(run, fingerprintOf(run));
    return fingerprints.get(run)!;
  };
  return (a, b) => a.revisions.length === b.revisions.length && fingerprint(a) === fingerprint(b);
}

/** The lineage and a checksum of each agent's scores, which an export keeps. */
function fingerprintOf(run: Run): string {
  if (run.kind === "counts") return JSON.stringify(run.revisions);
  const lineage = run.revisions.map(({ parent, child, targets }) => [parent, child, targets]);
  const checksums = [...run.agents.values()].map(({ outcomes }) => checksumOf(outcomes));
  return JSON.stringify([lineage, checksums]);
}

function checksumOf({ score, task }: Outcomes): number {
  return score.reduce((sum, value, i) => sum + ((value || 0) + 1) * Math.sqrt(task[i]! + 2), 0);
}

/** Whether one run is only counts, and all its revisions are children in the other. */
function isCountsOf(a: Run, b: Run): boolean {
  if (a.kind === b.kind) return false;
  const countsRun = a.kind === "counts" ? a : b;
  const fullRun = a.kind === "counts" ? b : a;
  const children = new Set(fullRun.revisions.map(({ child }) => child));
  return countsRun.revisions.every(({ child }) => child !== undefined && children.has(child));
}

function shareTimestampedChild(a: Run, b: Run): boolean {
  const first = a.revisions.find(({ child }) => TIMESTAMP_ID.test(child ?? ""))?.child;
  return first !== undefined && b.revisions.some(({ child }) => child === first);
}
