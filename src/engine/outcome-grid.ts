import { packVerdicts, type TaskGrid } from "../model/task-grid.js";
import { compare } from "./comparison.js";
import type { Grader } from "./grader.js";

/** Agents times tasks. Above it, a run's grid holds only the chosen revisions and the first few. */
const MOST_CELLS = 1_000_000;
const FIRST_FEW = 20;

export function gridOf(grader: Grader, chosen: readonly (string | undefined)[]): TaskGrid {
  const { name, tasks, agents, revisions } = grader.run;
  const evaluated = revisions.filter(
    ({ child }) => child !== undefined && agents.get(child)!.outcomes.task.length > 0,
  );
  const complete = agents.size * tasks.length <= MOST_CELLS;
  const kept = evaluated.filter(
    ({ child }, index) => complete || index < FIRST_FEW || chosen.includes(child),
  );
  const ids = new Set(kept.flatMap(({ parent, child }) => [parent, child!]));
  return {
    run: name,
    tasks: tasks.map(({ id, category }) => ({ id, category })),
    agents: [...ids].map((id) => ({ id, verdicts: packVerdicts(grader.verdictsOf(id)) })),
    revisions: revisions.map(({ step, parent, child, targets, goal, viable }) => {
      const {
        tasks: n = 0,
        repaired = 0,
        broken = 0,
      } = child === undefined ? {} : compare(grader, parent, child);
      const change =
        n > 0 ? { tasks: n, repaired, broken, points: (100 * (repaired - broken)) / n } : undefined;
      return {
        step,
        parent,
        child,
        targets: targets.map((task) => tasks[task]!.id),
        goal,
        viable,
        change,
      };
    }),
    complete,
  };
}
