import type { Account } from "../model/account.js";
import type { LogSummary } from "../model/log-summary.js";
import { asPlainJson } from "../model/plain-json.js";
import type { Warning } from "../model/problems.js";
import type { AttemptRecord } from "./attempts.js";
import { classify } from "./classify.js";
import type { Dataset } from "./dataset.js";
import { tally, type Excluded } from "./eligibility.js";
import type { RunSummary } from "./inventory.js";
import { ownMerit } from "./seed-and-best.js";
import type { Subject } from "./subject.js";
import { summarizeRuns } from "./summaries.js";
import { withoutSplits } from "./without-splits.js";

export interface InspectedRun extends RunSummary {
  eligible: number;
  /** Absent for counts. */
  excluded?: Excluded;
}

/** What was read, what was left out, and why. */
export interface Inspection {
  schemaVersion: 1;
  runs: InspectedRun[];
  logs: LogSummary[];
  /** For each log, what became of its records, and whether its own totals agree. */
  accounts: Account[];
  warnings: Warning[];
  attempts: AttemptRecord[];
}

/** Accounts for every attempt, and computes no statistic. */
export function inspectionOf(data: Dataset, accounts: Account[]): Inspection {
  const inspected = summarizeRuns(data).map((summary, index) => {
    const subject = data.subjects[index]!;
    const { attempts, complete } = classify(subject, () => true, data.log.about(summary.run));
    const eligible = attempts.filter((attempt) => attempt.counts).length;
    const excluded = complete ? tally(attempts.map((attempt) => attempt.excluded)) : undefined;
    return {
      run: { ...summary, eligible, excluded },
      attempts: summary.oneScore
        ? withScores(attempts, withoutSplits(subject, data.heldOut))
        : attempts,
    };
  });
  data.warnOfScorings();
  return asPlainJson({
    schemaVersion: 1,
    runs: inspected.map(({ run }) => run),
    logs: data.logs ?? [],
    accounts,
    warnings: data.log.list(),
    attempts: inspected.flatMap(({ attempts }) => attempts),
  });
}

function withScores(attempts: readonly AttemptRecord[], subject: Subject): AttemptRecord[] {
  const { run, direction } = subject.grader!;
  const keptByChild = new Map(run.revisions.map(({ child, kept }) => [child, kept]));
  return attempts.map((attempt) => {
    const { child } = attempt;
    if (child === undefined) return attempt;
    const merit = ownMerit(subject, child);
    const score = Number.isFinite(merit) ? direction * merit : undefined;
    return { ...attempt, kept: keptByChild.get(child), score };
  });
}
