import { groupBy } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import type { Labelled } from "../../report/row-labels.js";
import { unansweredView, type View } from "../../report/view.js";

/** The view of runs of which none has a result. Where their reasons differ, each names its runs. */
export function unansweredRuns(rows: readonly Labelled<{ reason?: string }>[]): View {
  const byReason = groupBy(rows, ({ result }) => result.reason!);
  const reasons = [...byReason].map(([reason, alike]) =>
    byReason.size > 1 ? `${listOf(alike.map(({ label }) => label))}: ${reason}` : reason,
  );
  return unansweredView(reasons.join(" "));
}
