// Figure 1: one revision, task by task.
import type { FigureSettings } from "../../model/figure-settings.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { InputError } from "../../model/problems.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import type { Results } from "../../analysis/results.js";
import type { Block } from "../document.js";
import type { Panel } from "../figures/plot.js";
import type { DescribedRevision } from "../listed-run.js";
import { points } from "../number-text.js";
import { EXCLUSION_LABELS } from "./accounting.js";
import { gridRows } from "../grid-cells.js";

/** What the page's script lists. */
export function revisionList(results: Results): Block[] {
  const runs = results.grids.map((grid) => ({
    ...grid,
    revisions: describeRevisions(results, grid),
  }));
  return runs.length > 0 ? [{ type: "revisions", runs }] : [];
}

function describeRevisions({ analyses }: Results, grid: TaskGrid): DescribedRevision[] {
  const attempts = analyses
    .find((entry) => entry.kind === "directedness")
    ?.attempts.filter(({ run }) => run === grid.run);
  const differences = analyses
    .find((entry) => entry.kind === "spread")
    ?.differences.filter(({ run }) => run === grid.run);
  const spreads = new Map(differences?.map(({ child, difference }) => [child, difference]));
  return grid.revisions.map((revision, index) => {
    const { counts, excluded } = attempts?.[index] ?? {};
    const { change, child } = revision;
    const spread = spreads.get(child!);
    const notes = [
      counts &&
        `Directedness: ${counts.targetsRepaired} of ${count(counts.targets, "target")} repaired, and ${counts.othersRepaired} of ${count(counts.others, "other failure")} in the pool.`,
      excluded && `Directedness: not eligible (${EXCLUSION_LABELS[excluded]}).`,
      differences &&
        (spread === undefined
          ? "Spread: not defined for this revision."
          : `Spread: repair in the target's category minus outside it is ${points(100 * spread)} points.`),
      change
        ? `Net change: ${change.repaired} repaired and ${change.broken} broken of ${count(change.tasks, "task")}, or ${points(change.points)} points.`
        : "Net change: no task was evaluated on both.",
    ];
    return {
      ...revision,
      status: counts ? "eligible" : excluded && EXCLUSION_LABELS[excluded],
      notes: notes.filter((note) => note !== undefined),
    };
  });
}

/** The revision that the plan names, or else the first eligible one: never one picked for its result. */
export function revisionPanel(
  results: Results,
  { revision: wanted, run }: Pick<FigureSettings, "revision" | "run">,
): Panel | undefined {
  const all = results.grids.flatMap((grid) => {
    const held = new Set(grid.agents.map(({ id }) => id));
    return describeRevisions(results, grid).flatMap((own) =>
      held.has(own.child!) && held.has(own.parent) ? { grid, own } : [],
    );
  });
  const inRun = all.filter(({ grid }) => grid.run === (run ?? grid.run));
  const matches = inRun.filter(({ own }) =>
    wanted === undefined ? own.status === "eligible" : own.child === wanted,
  );
  const refuse = (problem: string, cure: string): never => {
    throw new InputError("Figure 1", problem, cure);
  };
  if (run !== undefined && inRun.length === 0)
    refuse(
      `no run ${quote(run)} has a revision to draw.`,
      suggest(
        run,
        results.grids.map((grid) => grid.run),
      ),
    );
  if (wanted !== undefined && matches.length === 0) {
    const large = results.grids.some((grid) => !grid.complete)
      ? " Of a run this large, results hold only the revisions that the plan names."
      : "";
    refuse(
      `the results hold no evaluated child ${quote(wanted)}.`,
      suggest(
        wanted,
        inRun.map(({ own }) => own.child!),
      ) + large,
    );
  }
  if (wanted !== undefined && matches.length > 1)
    refuse(
      `several runs have a child ${quote(wanted)}.`,
      `Name its run too: ${listOf(matches.map(({ grid }) => grid.run))}.`,
    );
  if (!matches[0]) return undefined;
  const { grid, own } = matches[0];
  const rows = gridRows(grid, own.parent, own.child!, own.targets)!;
  return {
    name: "revision",
    figure: "figure-1",
    title: "One revision, task by task",
    caption:
      `The parent ${own.parent} beside its child ${own.child}, of the run ${grid.run}, a mark a task (n = ${rows.flatMap((row) => row.cells).length}).` +
      (wanted === undefined ? " It is the first eligible revision." : ""),
    plots: [{ kind: "grid", rows, notes: own.notes, wide: true }],
  };
}
