// Why runs with minibatches have no eligible revision.
import type { AttemptRecord, ClassifiedRun } from "../../engine/attempts.js";
import type { Exclusion } from "../../engine/eligibility.js";
import { count } from "../../model/text.js";
import { PROBE_PAGE } from "./screening-doubts.js";

/** Undefined where the reason is one that any run could have. */
export function whyNoneIsScreenedIn(runs: readonly ClassifiedRun[]): string | undefined {
  const selected = runs.filter((run) => run.draw !== undefined && run.draw !== "none");
  if (selected.length === 0 || selected.some((run) => !run.screen)) return undefined;
  if (selected.every(hasOneTask)) {
    return "Each agent has one score, so there is no other failure to compare a target with.";
  }
  const attempts = selected.flatMap((run) => run.attempts);
  const excludedAs = (reason: Exclusion): AttemptRecord[] =>
    attempts.filter(({ excluded }) => excluded === reason);

  if (excludedAs("notImproved").length > 0) return whyNoneImproved(selected);
  if (excludedAs("noOtherFailure").length > 0) {
    return "No evaluated child's parent is known to have failed a task besides those shown.";
  }
  if (excludedAs("targetNotEvaluated").length > 0) {
    return "No evaluated child has a score on a target that its parent failed.";
  }
  const unevaluated = excludedAs("childNotEvaluated");
  if (unevaluated.length > 0) return whyNoneWasEvaluated(unevaluated);
  if (excludedAs("controlArm").length > 0 || excludedAs("noTarget").length === 0) return undefined;
  return `No attempt has a target: no parent failed a task shown, ${thresholdOf(selected)}.`;
}

/** Whether the run's tasks are one, or one for training and one for validation. */
function hasOneTask({ screen, screening }: ClassifiedRun): boolean {
  return screen!.tasks <= (screening!.sameTasks ? 1 : 2);
}

function whyNoneImproved(runs: readonly ClassifiedRun[]): string {
  if (runs.every((run) => run.screening!.graded === 0)) {
    return "No evaluated child repaired more of the tasks shown than it broke.";
  }
  const shortfall = runs.every((run) => run.screening!.allRepaired === 0)
    ? "no child brought a target up to a pass"
    : "no accepted child repaired more of the tasks shown than it broke";
  return (
    `The scores are graded, and ${shortfall}, ${thresholdOf(runs)}. ` +
    "A screened run with graded scores gets no verdict at any threshold: it needs the probe " +
    `(${PROBE_PAGE}).`
  );
}

function whyNoneWasEvaluated(attempts: readonly AttemptRecord[]): string {
  const rejected = attempts.filter(({ child }) => child !== undefined).length;
  if (rejected === 0) return "No attempt with a target made a child.";
  const proposals =
    rejected === 1 ? "The only proposal was" : `All ${count(rejected, "proposal")} were`;
  return `${proposals} rejected, so no child with a target was evaluated beyond the tasks shown.`;
}

function thresholdOf(runs: readonly ClassifiedRun[]): string {
  const thresholds = new Set(runs.map((run) => run.screen!.passAt));
  return `with --pass-at ${[...thresholds].join(" or ")}`;
}
