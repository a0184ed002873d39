// Whether the model of selection alone describes a run.
import { hasOneScore } from "../../model/one-score.js";
import { reaches } from "../../model/scores.js";
import { quote } from "../../model/text.js";
import type { Archive } from "../shared/archive-scores.js";
import { firstAgentsOf } from "../shared/standings.js";
import type { ModelRequest } from "./request.js";
import { PARENT_RULES, type ParentRule } from "./selection-model.js";

/** The plan's rule, or else the run's. Undefined unless the model has it. */
export function parentRuleOf({ grader }: Archive, given: ModelRequest): ParentRule | undefined {
  const statedRule = given.parentRule ?? grader.run.parentRule;
  return PARENT_RULES.find((rule) => rule === statedRule);
}

/** Why the model's parameters can't be taken from this run, if they can't. */
export function whyNotSimulated(archive: Archive, given: ModelRequest): string | undefined {
  const { run, direction } = archive.grader;
  if (hasOneScore(run) && given.noisePoints === undefined) {
    return "The model takes its noise from tasks, and here an agent has one score. The gain asks the same of such a run.";
  }
  const hasRule = parentRuleOf(archive, given) !== undefined;
  if (!hasRule && run.parentRule !== undefined) {
    return `Its parent rule, ${quote(run.parentRule)}, is not one that the model can simulate.`;
  }
  if (run.draw === "screened" || wasScreenedInLog(archive)) {
    return "The model has no screen, and a screened child's change is not that of an average edit.";
  }
  if (direction === -1) return "Lower scores are better, and the model climbs from 0 to 1.";
  if (archive.scorebook.graded && leavesUnitRange(archive)) {
    return "Its scores don't all lie between 0 and 1, as the model's do.";
  }
  if (hasRule) return undefined;
  return (
    `Its parent rule is unknown. If it is one of ${PARENT_RULES.join(", ")}, state it under ` +
    "parent_rule in the runs table, or as the model's parentRule in a plan."
  );
}

/** A child that has only minibatch scores was turned away, whatever the stated draw. */
function wasScreenedInLog({ grader, attempts }: Archive): boolean {
  return attempts.some(
    ({ child }) =>
      child !== undefined &&
      grader.run.agents.get(child)!.outcomes.screening !== undefined &&
      !grader.wasEvaluated(child),
  );
}

function leavesUnitRange({ grader, scorebook }: Archive): boolean {
  const isOutside = (merit: number): boolean => merit < 0 || (merit > 1 && !reaches(1, merit));
  return [...grader.run.agents.keys()].some((agent) => scorebook.meritsOf(agent).some(isOutside));
}

/** How the real run differs from the simulated ones, in a way that bears on its best score. */
export function mismatchOf(archive: Archive, given: ModelRequest): string | undefined {
  const { grader, attempts, working } = archive;
  const { parentRule, revisions } = grader.run;
  const simulatedRule = parentRuleOf(archive, given)!;
  if (parentRule !== undefined && parentRule !== simulatedRule) {
    return `Its parent rule is ${quote(parentRule)}, not ${quote(simulatedRule)}.`;
  }
  if ((given.attempts ?? attempts.length) !== attempts.length) {
    return "The plan simulates another number of attempts than it made.";
  }
  if (attempts.length < revisions.length)
    return "The plan's filter leaves out some of its attempts.";
  if (firstAgentsOf(archive).length > 1)
    return "It has several first agents, and the model has one.";
  if (attempts.some(({ otherParent }) => otherParent !== undefined)) {
    return "It merges agents, and the model doesn't.";
  }
  // The baseline that keeps only its latest agent drops the others from its archive by design.
  if (simulatedRule !== "latest" && [...working].some(({ kept }) => kept === false)) {
    return "It discards some working children, and the model keeps them all.";
  }
  return undefined;
}
