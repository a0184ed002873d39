// One revision as a grid of tasks. Both the figure and the page's script draw from this.
import { groupBy } from "../model/collections.js";
import { unpackVerdicts, type TaskGrid } from "../model/task-grid.js";

const VERDICTS = ["not evaluated", "failed", "passed"] as const;
export type State = (typeof VERDICTS)[number] | "repaired" | "broken";

export interface GridRow {
  label: string;
  cells: { task: string; parent: State; child: State }[];
}

/** The targets, the parent's other failures by category, and its passes. Undefined if the grid lacks either agent. */
export function gridRows(
  grid: TaskGrid,
  parent: string,
  child: string,
  targets: readonly string[],
): GridRow[] | undefined {
  const [before, after] = [parent, child].map((id) => {
    const agent = grid.agents.find((own) => own.id === id);
    return (
      agent &&
      unpackVerdicts(agent.verdicts, grid.tasks.length).map((verdict) => VERDICTS[verdict]!)
    );
  });
  if (!before || !after) return undefined;
  const cells = grid.tasks.flatMap(({ id, category }, i) => {
    const was = before[i]!;
    const is = after[i]!;
    const child: State =
      was === "failed" && is === "passed"
        ? "repaired"
        : was === "passed" && is === "failed"
          ? "broken"
          : is;
    const failures = category === undefined ? "Other failures" : `Failures: ${category}`;
    const [rank, label] = targets.includes(id)
      ? [0, "Target"]
      : was === "failed"
        ? [1, failures]
        : was === "passed"
          ? [2, "Passes"]
          : [3, "Child only"];
    return rank === 3 && is === "not evaluated"
      ? []
      : { rank, label, cell: { task: id, parent: was, child } };
  });
  return [
    ...groupBy(
      cells.toSorted((a, b) => a.rank - b.rank),
      ({ label }) => label,
    ),
  ].map(([label, own]) => ({ label, cells: own.map(({ cell }) => cell) }));
}
