// The verdicts that results carry, so that a report can draw any revision from them alone.
import type { Revision } from "../model/run.js";
import { packVerdicts, type GridRevision, type TaskGrid } from "../model/task-grid.js";
import { compare, netPoints } from "./comparison.js";
import type { Grader } from "./grader.js";

/** With more agents times tasks, a grid holds only the chosen revisions and the first few. */
const MOST_CELLS = 1_000_000;
const FIRST_FEW = 20;

/** `chosenChildren` are those whose revisions a figure asks for. */
export function gridOf(grader: Grader, chosenChildren: readonly (string | undefined)[]): TaskGrid {
  const { name, tasks, agents, revisions } = grader.run;
  const complete = agents.size * tasks.length <= MOST_CELLS;
  const withOutcomes = revisions.filter(
    ({ child }) => child !== undefined && agents.get(child)!.outcomes.task.length > 0,
  );
  const held = withOutcomes.filter(
    ({ child }, index) => complete || index < FIRST_FEW || chosenChildren.includes(child),
  );
  const heldAgents = new Set(held.flatMap(({ parent, child }) => [parent, child!]));
  return {
    run: name,
    tasks: tasks.map(({ id, category }) => ({ id, category })),
    agents: [...heldAgents].map((id) => ({ id, verdicts: packVerdicts(grader.verdictsOf(id)) })),
    revisions: revisions.map((revision) => gridRevisionOf(revision, grader)),
    complete,
  };
}

function gridRevisionOf(revision: Revision, grader: Grader): GridRevision {
  const { step, parent, child, goal, viable } = revision;
  const targets = revision.targets.map((task) => grader.run.tasks[task]!.id);
  return { step, parent, child, targets, goal, viable, change: changeIn(revision, grader) };
}

function changeIn({ parent, child }: Revision, grader: Grader): GridRevision["change"] {
  if (child === undefined) return undefined;
  const comparison = compare(grader, parent, child);
  const { tasks, repaired, broken } = comparison;
  return tasks > 0 ? { tasks, repaired, broken, points: netPoints(comparison) } : undefined;
}
