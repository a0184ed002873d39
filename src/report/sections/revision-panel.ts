// Figure 1: one revision, task by task.
import { sumBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { InputError } from "../../model/problems.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { listOf, quote, suggest } from "../../model/text.js";
import type { Panel } from "../figures/plot.js";
import { gridRows } from "../grid-cells.js";
import type { DescribedRevision } from "../listed-run.js";
import type { Presentation } from "../presentation.js";
import { ELIGIBLE } from "./attempt-tables.js";
import { describeRevisions } from "./revision-list.js";

/** A revision whose parent and child both have their verdicts in the grid. */
interface Drawable {
  grid: TaskGrid;
  revision: DescribedRevision;
}

/**
 * Draws the revision that the plan names, or else the first eligible one, so that the figure never
 * shows one picked for its result.
 */
export function revisionPanel(
  presentation: Presentation,
  { revision: child, run }: Pick<FigureSettings, "revision" | "run">,
): Panel | undefined {
  const { grids } = presentation.results;
  const everyRun = grids.flatMap((grid) => drawableIn(presentation, grid));
  const candidates = run === undefined ? everyRun : ofRun(everyRun, run, grids);
  if (child !== undefined) return panelOf(withChild(candidates, child, grids), "");
  const firstEligible = candidates.find(({ revision }) => revision.status === ELIGIBLE);
  return firstEligible && panelOf(firstEligible, " It is the first eligible revision.");
}

function drawableIn(presentation: Presentation, grid: TaskGrid): Drawable[] {
  const agents = new Set(grid.agents.map(({ id }) => id));
  return describeRevisions(presentation, grid)
    .filter(({ parent, child }) => child !== undefined && agents.has(child) && agents.has(parent))
    .map((revision) => ({ grid, revision }));
}

function ofRun(candidates: Drawable[], run: string, grids: readonly TaskGrid[]): Drawable[] {
  const matches = candidates.filter(({ grid }) => grid.run === run);
  if (matches.length > 0) return matches;
  const runs = grids.map((grid) => grid.run);
  throw refusal(`no run ${quote(run)} has a revision to draw.`, suggest(run, runs));
}

function withChild(candidates: Drawable[], child: string, grids: readonly TaskGrid[]): Drawable {
  const matches = candidates.filter(({ revision }) => revision.child === child);
  if (matches.length === 0) {
    const children = candidates.map(({ revision }) => revision.child!);
    const sizeNote = grids.some((grid) => !grid.complete)
      ? " Of a run this large, results hold only the revisions that the plan names."
      : "";
    throw refusal(
      `the results hold no evaluated child ${quote(child)}.`,
      suggest(child, children) + sizeNote,
    );
  }
  if (matches.length > 1) {
    const runs = matches.map(({ grid }) => grid.run);
    throw refusal(
      `several runs have a child ${quote(child)}.`,
      `Name its run too: ${listOf(runs)}.`,
    );
  }
  return matches[0]!;
}

function refusal(problem: string, cure: string): InputError {
  return new InputError("Figure 1", problem, cure);
}

function panelOf({ grid, revision }: Drawable, howChosen: string): Panel {
  const { parent, child, targets, notes } = revision;
  const rows = gridRows(grid, parent, child!, targets)!;
  const tasks = sumBy(rows, (row) => row.cells.length);
  return {
    name: "revision",
    figure: "figure-1",
    title: "One revision, task by task",
    caption:
      `The parent ${parent} beside its child ${child}, of the run ${grid.run}, ` +
      `a mark a task (n = ${tasks}).${howChosen}`,
    plots: [{ kind: "grid", rows, notes, wide: true }],
  };
}
