// The grids of some results. Those stored by 0.1.0 get what can be told from their verdicts alone.
import type { CoreResults } from "../engine/core-results.js";
import type { GridRevision, GridScore, TaskGrid, TaskMark } from "../model/task-grid.js";
import { GridReader, type ScoredGrid } from "./grid-reader.js";

/** Release 0.1.0 didn't store which split a task is in. */
const ANY_SPLIT = "all tasks";
const PASSES = { passFail: true, lowerIsBetter: false };

export function scoredGridsOf({ grids, runs }: CoreResults): ScoredGrid[] {
  return grids.map((grid) => {
    const { scale, scores } = grid;
    if (scale && scores) return { ...grid, scale, scores };
    return fromVerdicts(grid, runs.find(({ run }) => run === grid.run)?.draw === "screened");
  });
}

function fromVerdicts(grid: TaskGrid, isScreened: boolean): ScoredGrid {
  const reader = new GridReader({ ...grid, scale: PASSES, scores: [] });
  return {
    ...grid,
    scale: PASSES,
    tasks: grid.tasks.map((task) => ({ ...task, split: ANY_SPLIT })),
    splits: [{ split: ANY_SPLIT, heldOut: false }],
    scores: grid.agents.flatMap(({ id }) => shareOfPasses(id, reader) ?? []),
    revisions: grid.revisions.map((revision) => ({
      ...revision,
      changes: changesIn(revision),
      // A screened child's targets were scored in its minibatch, which was not stored.
      marks: isScreened ? undefined : marksOf(revision, reader),
    })),
  };
}

function shareOfPasses(id: string, reader: GridReader): GridScore | undefined {
  const verdicts = reader.verdictsOf(id)!.filter((verdict) => verdict !== "not evaluated");
  const passes = verdicts.filter((verdict) => verdict === "passed").length;
  const tasks = verdicts.length;
  return tasks > 0 ? { id, score: passes / tasks, tasks } : undefined;
}

function changesIn({ change }: GridRevision): GridRevision["changes"] {
  if (!change) return [];
  return [{ split: ANY_SPLIT, tasks: change.tasks, better: change.repaired, worse: change.broken }];
}

function marksOf(revision: GridRevision, reader: GridReader): TaskMark[] | undefined {
  const { parent, child, targets, change } = revision;
  const before = reader.verdictsOf(parent);
  const after = child === undefined ? undefined : reader.verdictsOf(child);
  if (change && !(before && after)) return undefined;
  return targets.map((task) => {
    const index = reader.grid.tasks.findIndex(({ id }) => id === task);
    const markIn = (verdicts: typeof before): TaskMark["child"] => {
      const verdict = verdicts?.[index];
      return verdict === "not evaluated" ? undefined : verdict;
    };
    return { task, target: true, shown: true, parent: markIn(before), child: markIn(after) };
  });
}
