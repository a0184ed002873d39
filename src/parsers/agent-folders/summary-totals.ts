// The totals that DGM's summary of an evaluation states beside its lists of tasks.
import type { JsonObject } from "../../io/json.js";
import { statedNumber } from "../json-logs.js";
import type { LogAccount } from "../log-account.js";

/** The seed that DGM ships for Polyglot has its accuracy rounded to three places. */
const ACCURACY_ROUNDING = 0.000501;

export interface StatedTotals {
  accuracy?: number;
  resolved?: number;
  submitted?: number;
  /** HyperAgents takes its accuracy over the tasks that it meant to submit. */
  intended?: number;
}

/** How many ids the summary's lists hold. */
export interface ListedTotals {
  resolved: number;
  all: number;
}

export function statedTotalsIn(summary: JsonObject): StatedTotals {
  return {
    accuracy: statedNumber(summary.accuracy_score),
    resolved: statedNumber(summary.total_resolved_instances),
    submitted: statedNumber(summary.total_submitted_instances),
    intended: statedNumber(summary.total_instances),
  };
}

/** `subject` says whose summary it is. */
export function reconcileSummary(
  account: LogAccount,
  subject: string,
  stated: StatedTotals,
  listed: ListedTotals,
): void {
  // An errored task is in no list, so only lists that exceed the count contradict it.
  const submitted = Math.max(stated.submitted ?? 0, listed.all);
  const tasks = stated.intended ?? submitted;
  const accuracy = tasks > 0 ? listed.resolved / tasks : 0;
  account.reconcile(`total_resolved_instances of ${subject}`, stated.resolved, listed.resolved);
  account.reconcile(`total_submitted_instances of ${subject}`, stated.submitted, submitted);
  account.reconcile(`accuracy_score of ${subject}`, stated.accuracy, accuracy, ACCURACY_ROUNDING);
}
