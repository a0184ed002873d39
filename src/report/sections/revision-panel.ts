// Figure 1: one revision, task by task.
import type { CoreResults } from "../../engine/core-results.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { InputError } from "../../model/problems.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { changeSentences } from "../change-text.js";
import type { Panel } from "../figures/plot.js";
import { gridRows, type GridRow } from "../grid-cells.js";
import { GridReader } from "../grid-reader.js";
import type { DescribedRevision } from "../listed-run.js";
import type { Presentation } from "../presentation.js";
import { scoredGridsOf } from "../scored-grids.js";
import { ELIGIBLE } from "./attempt-tables.js";
import { describeRevisions } from "./revision-list.js";

/** This figure belongs to no analysis. */
export const REVISION_FIGURE = "figure-1";

type Choice = Pick<FigureSettings, "revision" | "run">;

/** A revision whose parent and child both have their verdicts in the grid. */
interface Drawable {
  reader: GridReader;
  revision: DescribedRevision;
}

export function revisionPanel(presentation: Presentation): Panel | undefined {
  const { results } = presentation;
  const choice = results.figures?.find(({ id }) => id === REVISION_FIGURE) ?? {};
  const panel = chosenPanel(presentation, choice);
  return panel && { ...panel, departure: revisionDeparture(choice, results) };
}

/**
 * Figure 1 answers no request. A lock leaves out a revision that was chosen for it, and a change
 * that touches every result, such as one to the data, may touch it too.
 */
function revisionDeparture(
  { revision, run }: Choice,
  { provenance, hypotheses = [], analyses }: CoreResults,
): string | undefined {
  if (!provenance?.lock) return undefined;
  if (revision !== undefined || run !== undefined) return "a chosen example";
  const statuses = [...hypotheses, ...analyses].map(({ status }) => status);
  if (statuses.includes("pre-specified")) return undefined;
  return statuses.includes("amended") ? "amended" : "exploratory";
}

/**
 * Draws the revision that the plan names, or else the first eligible one, so that the figure never
 * shows one picked for its result.
 */
function chosenPanel(
  presentation: Presentation,
  { revision: child, run }: Choice,
): Panel | undefined {
  const grids = scoredGridsOf(presentation.results);
  const everyRun = grids.flatMap((grid) => drawableIn(presentation, new GridReader(grid)));
  const candidates = run === undefined ? everyRun : ofRun(everyRun, run, grids);
  if (child !== undefined) return panelOf(withChild(candidates, child, grids), "");
  const firstEligible = candidates.find(({ revision }) => revision.status === ELIGIBLE);
  return firstEligible && panelOf(firstEligible, " It is the first revision that could be tested.");
}

function drawableIn(presentation: Presentation, reader: GridReader): Drawable[] {
  return describeRevisions(presentation, reader.grid)
    .filter(({ child }) => child !== undefined && reader.hasVerdicts(child))
    .filter(({ parent }) => reader.hasVerdicts(parent))
    .map((revision) => ({ reader, revision }));
}

function ofRun(candidates: Drawable[], run: string, grids: readonly TaskGrid[]): Drawable[] {
  const matches = candidates.filter(({ reader }) => reader.grid.run === run);
  if (matches.length > 0) return matches;
  const runs = grids.map((grid) => grid.run);
  throw refusal(`no run ${quote(run)} has a revision to draw.`, suggest(run, runs));
}

function withChild(candidates: Drawable[], child: string, grids: readonly TaskGrid[]): Drawable {
  const matches = candidates.filter(({ revision }) => revision.child === child);
  if (matches.length === 0) {
    const children = candidates.map(({ revision }) => revision.child!);
    const sizeNote = grids.some((grid) => !grid.complete)
      ? " Of a run this large, results may hold only the revisions that the plan names."
      : "";
    throw refusal(
      `the results hold no evaluated child ${quote(child)}.`,
      suggest(child, children) + sizeNote,
    );
  }
  if (matches.length > 1) {
    const runs = matches.map(({ reader }) => reader.grid.run);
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

function panelOf({ reader, revision }: Drawable, howChosen: string): Panel {
  const { run, scale } = reader.grid;
  const { parent, child, changes = [] } = revision;
  const rows = gridRows(reader, revision)!;
  const marks = rows.flatMap((row) => row.cells).length;
  const notes = [...revision.notes, ...changeSentences(changes, scale)];
  const caption =
    `The editor turns the parent ${parent} into its child ${child}, of the run ${run}.` +
    `${howChosen} Each mark is a result on a task (n = ${marks}), in the same place on both sides.`;
  return {
    name: "revision",
    figure: REVISION_FIGURE,
    title: "One revision, task by task",
    caption: [caption, ...explanations(reader, revision, rows)].join(" "),
    plots: [{ kind: "grid", rows, editor: editorText(revision), notes, wide: true }],
  };
}

function editorText({ goal, marks, targets }: DescribedRevision): string {
  if (goal !== undefined) return `is given the goal ${goal}`;
  const shown = marks?.filter((mark) => mark.shown) ?? targets;
  if (shown.length === 0) return "is shown no task";
  const shownTargets = marks?.filter((mark) => mark.shown && mark.target).length ?? targets.length;
  if (shownTargets === 0) return `is shown ${count(shown.length, "task")}, and no target`;
  const what = shownTargets === 1 ? "the target" : `the ${shownTargets} targets`;
  const others = shown.length - shownTargets;
  return `is shown ${what}${others > 0 ? ` and ${count(others, "other task")}` : ""}`;
}

/** What a reader needs in order to get the notes' counts from the marks. */
function explanations(
  { grid }: GridReader,
  { marks }: DescribedRevision,
  rows: readonly GridRow[],
): string[] {
  const pool = rows.flatMap((row) => (row.inPool ? row.cells : []));
  const targets = rows.flatMap((row) => (row.role === "target" ? row.cells : []));
  const source = targets.find((cell) => cell.source)?.source;
  const sentences = [
    pool.length > 0 &&
      "The shaded pool holds the targets and the failures that they are compared with.",
    source && `The targets are scored in the ${source}, which is no part of the net change.`,
    !marks && "These results don't hold the scores of the targets, so they are not marked.",
    grid.pool === "other-minibatches" &&
      "Those failures come from the parent's other minibatches, and are not drawn.",
    targets.length === 1 &&
      pool.some(({ weight }) => weight !== 1) &&
      "A failure counts in the pool as often as it could be drawn.",
    pool.some(({ parent }) => parent === "flaky") &&
      "A flaky task failed some of its repeats, and counts in the pool as repaired if the child passes it.",
    !grid.scale.passFail && "A task passes if its score reaches the threshold.",
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}
