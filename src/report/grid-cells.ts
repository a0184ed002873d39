// One revision as a grid of tasks. Both the figure and the page's script draw from this.
import { groupBy } from "../model/collections.js";
import { unpackVerdicts, type TaskGrid } from "../model/task-grid.js";

/** In the order of the numbers that `unpackVerdicts` gives. */
const VERDICTS = ["not evaluated", "failed", "passed"] as const;
type Verdict = (typeof VERDICTS)[number];
export type State = Verdict | "repaired" | "broken";

export interface GridCell {
  task: string;
  parent: State;
  child: State;
}

export interface GridRow {
  label: string;
  cells: GridCell[];
}

/** The row that a task belongs in. Rows of a lower rank come first. */
interface Place {
  rank: number;
  label: string;
}

/** The targets, the parent's other failures by category, and its passes. Undefined if the grid lacks either agent. */
export function gridRows(
  grid: TaskGrid,
  parent: string,
  child: string,
  targets: readonly string[],
): GridRow[] | undefined {
  const parentVerdicts = verdictsOf(grid, parent);
  const childVerdicts = verdictsOf(grid, child);
  if (!parentVerdicts || !childVerdicts) return undefined;

  const placedCells = grid.tasks.flatMap(({ id, category }, index) => {
    const before = parentVerdicts[index]!;
    const after = childVerdicts[index]!;
    const isTarget = targets.includes(id);
    if (!isTarget && before === "not evaluated" && after === "not evaluated") return [];
    const cell: GridCell = { task: id, parent: before, child: childState(before, after) };
    return { place: placeOf(isTarget, before, category), cell };
  });
  placedCells.sort((a, b) => a.place.rank - b.place.rank);
  const rows = groupBy(placedCells, ({ place }) => place.label);
  return [...rows].map(([label, members]) => ({ label, cells: members.map(({ cell }) => cell) }));
}

function verdictsOf(grid: TaskGrid, agentId: string): Verdict[] | undefined {
  const agent = grid.agents.find(({ id }) => id === agentId);
  if (!agent) return undefined;
  return unpackVerdicts(agent.verdicts, grid.tasks.length).map((code) => VERDICTS[code]!);
}

function childState(before: Verdict, after: Verdict): State {
  if (before === "failed" && after === "passed") return "repaired";
  if (before === "passed" && after === "failed") return "broken";
  return after;
}

function placeOf(isTarget: boolean, parentVerdict: Verdict, category: string | undefined): Place {
  if (isTarget) return { rank: 0, label: "Target" };
  switch (parentVerdict) {
    case "failed":
      return {
        rank: 1,
        label: category === undefined ? "Other failures" : `Failures: ${category}`,
      };
    case "passed":
      return { rank: 2, label: "Passes" };
    case "not evaluated":
      return { rank: 3, label: "Child only" };
  }
}
