// How targets were drawn decides whether runs can be pooled, and whether a p-value is a test.
import type { TargetedRun } from "../../engine/targeted.js";
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";

/** `descriptive` where the method doesn't hold its level for this data, so that its p is no test. */
export type Interpretation = "test" | "descriptive";

/** Why the targets of these runs can't be analysed together, if they can't. */
export function whyNotTogether(runs: readonly TargetedRun[], warn: Warn): string | undefined {
  const selectedDraws = distinct(runs.map((run) => run.draw));
  if (selectedDraws.length === 0) return "The plan's filter leaves no attempt.";
  const draws = selectedDraws.filter((draw) => draw !== "none");
  if (draws.length === 0) return "No targets were drawn.";
  if (draws.length > 1) {
    const reason = `The runs drew their targets in different ways (${draws.join(", ")}).`;
    warn("mixed-draws", `${reason} To pool directedness and spread, give runs of one kind.`);
    return reason;
  }
  return undefined;
}
