// Sorts attempts into trajectories, and finds how far each one got.
import { compare, netPoints } from "../../engine/comparison.js";
import { levelOf } from "../../engine/filter.js";
import { partition, type Group } from "../../engine/groups.js";
import type { Observation } from "../../engine/observations.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Revision } from "../../model/run.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import type { LoopsRequest } from "./request.js";

/** A trajectory is represented by its first attempt, whose levels it takes. */
export interface Trajectory extends Observation {
  /** Its final agent minus its starting parent, in points. */
  gain: number;
}

export function trajectoriesOf(
  { id, trajectory = [], factor, split }: LoopsRequest,
  observations: readonly Observation[],
  place: string,
  warn: Warn,
): Trajectory[] {
  const keys = [...new Set(["run", ...trajectory])];
  const trajectories: Trajectory[] = [];
  const unmeasured: string[] = [];
  for (const { group, members } of partition(observations, keys, id, warn)) {
    checkTrajectory(group, members, factor, place);
    const first = members[0]!;
    const start = first.revision.parent;
    const finalAgent = keptRevisions(members).at(-1)?.child ?? start;
    const comparison = compare(first.grader, start, finalAgent, split);
    if (comparison.tasks === 0) unmeasured.push(finalAgent);
    else trajectories.push({ ...first, gain: netPoints(comparison) });
  }
  if (unmeasured.length > 0) {
    warn(
      "unmeasured",
      `${id} leaves out ${count(unmeasured.length, "trajectory", "trajectories")} whose final ` +
        `agent (${listOf(unmeasured, 3)}) shares no evaluated task of the split with its ` +
        "starting parent. Evaluate both there.",
    );
  }
  return trajectories;
}

/** The revisions whose child was kept, in order of step. */
function keptRevisions(attempts: readonly Observation[]): Revision[] {
  const revisions = attempts.map(({ revision }) => revision);
  return revisions.filter(({ kept, child }) => kept && child !== undefined);
}

/** Refuses attempts that are not one loop, with one method, one start and one last kept child. */
function checkTrajectory(
  group: Group,
  attempts: readonly Observation[],
  factor: string,
  place: string,
): void {
  const tellApart = "Give trajectory the keys that tell loops apart.";
  const refusal = (problem: string, cure: string): InputError =>
    new InputError(place, `the trajectory with ${describeLevels(group)} ${problem}.`, cure);

  const methods = distinct(attempts.map((attempt) => levelOf(attempt, factor)));
  if (methods.length > 1) throw refusal(`has more than one ${factor}`, tellApart);

  const revisions = attempts.map(({ revision }) => revision);
  const agents = new Set([revisions[0]!.parent, ...revisions.map(({ child }) => child)]);
  if (revisions.some(({ parent }) => !agents.has(parent))) {
    throw refusal("has more than one starting parent", tellApart);
  }
  if (revisions.some(lacksStepOrKept)) {
    throw refusal(
      "doesn't say of each attempt when it came and whether it was kept",
      "Fill in step and kept.",
    );
  }
  const kept = keptRevisions(attempts);
  if (kept.length > 1 && kept.at(-1)!.step === kept.at(-2)!.step) {
    throw refusal("keeps two children at its last step", tellApart);
  }
}

function lacksStepOrKept({ step, viable, kept }: Revision): boolean {
  return step === undefined || (viable && kept === undefined);
}
