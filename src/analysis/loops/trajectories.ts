// Sorts attempts into trajectories, and finds how far each one got.
import { levelOf } from "../../engine/filter.js";
import { partition, type Group } from "../../engine/groups.js";
import { meanMerit, valueOf } from "../../engine/measures.js";
import type { Observation } from "../../engine/observations.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Revision } from "../../model/run.js";
import { reaches } from "../../model/scores.js";
import { count, describeLevels, listOf, quote } from "../../model/text.js";
import type { LoopsRequest } from "./request.js";

/** A trajectory is represented by its first attempt, whose levels it takes. */
export interface Trajectory extends Observation {
  /** Its final agent minus its starting parent, in the unit of the measure. */
  gain: number;
}

export function trajectoriesOf(
  request: LoopsRequest,
  observations: readonly Observation[],
  place: string,
  warn: Warn,
): Trajectory[] {
  const { id, trajectory = [], split, measure = "net-change", bestOn } = request;
  const keys = [...new Set(["run", ...trajectory])];
  const trajectories: Trajectory[] = [];
  const unmeasured: string[] = [];
  for (const { group, members } of partition(observations, keys, id, warn)) {
    checkTrajectory(group, members, request, place);
    const first = members[0]!;
    const agents = [first.revision.parent, ...keptRevisions(members).map(({ child }) => child!)];
    const finalAgent = bestOn === undefined ? agents.at(-1)! : bestOf(agents, first, bestOn, place);
    // The whole trajectory is measured as one revision, from its start to its final agent.
    const revision = { ...first.revision, child: finalAgent, viable: true };
    const gain = valueOf({ measure, split }, { ...first, revision });
    if (gain === undefined) unmeasured.push(finalAgent);
    else trajectories.push({ ...first, gain });
  }
  if (unmeasured.length > 0) {
    warn(
      "unmeasured",
      "A trajectory is left out if its final agent shares no evaluated task of the split with its " +
        "starting parent. Evaluate both there.",
      `${id} leaves out ${count(unmeasured.length, "trajectory", "trajectories")} (${listOf(unmeasured, 3)})`,
    );
  }
  return trajectories;
}

/** The agent with the best mean score on a split. Of equals it takes the earliest. */
function bestOf(
  agents: readonly string[],
  first: Observation,
  split: string,
  place: string,
): string {
  const merits = agents.map((agent) => {
    const merit = meanMerit(first, agent, split);
    if (merit !== undefined) return merit;
    throw new InputError(
      place,
      `${quote(agent)} has no score on the split ${quote(split)}, so the best can't be told.`,
      "Add its outcomes there, or remove bestOn.",
    );
  });
  const highest = Math.max(...merits);
  return agents[merits.findIndex((merit) => reaches(merit, highest))]!;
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
  { factor, bestOn }: LoopsRequest,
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
  if (bestOn === undefined && kept.length > 1 && kept.at(-1)!.step === kept.at(-2)!.step) {
    throw refusal("keeps two children at its last step", tellApart);
  }
}

function lacksStepOrKept({ step, viable, kept }: Revision): boolean {
  return step === undefined || (viable && kept === undefined);
}
