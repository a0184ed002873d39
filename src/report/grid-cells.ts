// One revision as a grid of tasks, with the pool that its targets are compared with.
import { distinct, groupBy } from "../model/collections.js";
import type { GridRevision, TaskMark } from "../model/task-grid.js";
import type { GridReader, Verdict } from "./grid-reader.js";

export type State = Verdict | "flaky" | "repaired" | "broken";

export interface GridCell {
  task: string;
  category?: string;
  split?: string;
  parent: State;
  child: State;
  /** How often it counts in the pool, which is 0 outside it. */
  weight: number;
  /** Absent for a task of the full evaluation, which alone counts towards the net change. */
  source?: TaskMark["source"];
}

export interface GridRow {
  label: string;
  role: "target" | "category" | "other";
  inPool: boolean;
  cells: GridCell[];
}

/** The row that a task belongs in. Rows of a lower rank come first. */
interface Place {
  rank: number;
  label: string;
  role?: GridRow["role"];
}

/** With more, the categories other than the targets' share a row. */
const MOST_CATEGORIES = 6;

/** The targets, the rest of the pool by category, and then the tasks outside it. Undefined if the grid lacks either agent. */
export function gridRows(reader: GridReader, revision: GridRevision): GridRow[] | undefined {
  const evaluated = evaluatedCells(reader, revision);
  if (!evaluated) return undefined;
  const marked = markedCells(reader, revision, evaluated);
  weighPool(reader, revision, evaluated, marked);

  const drawn = evaluated.filter(
    (cell) =>
      !marked.has(cell) && (cell.parent !== "not evaluated" || cell.child !== "not evaluated"),
  );
  const places = new Places(reader, marked, drawn);
  const placed = [...marked.keys(), ...drawn]
    .map((cell) => ({ cell, place: places.of(cell) }))
    .sort((a, b) => a.place.rank - b.place.rank);
  const rows = groupBy(placed, ({ place }) => `${place.rank} ${place.label}`);
  return [...rows.values()].map((members) => ({
    label: members[0]!.place.label,
    role: members[0]!.place.role ?? "other",
    inPool: members[0]!.cell.weight > 0,
    cells: members.map(({ cell }) => cell),
  }));
}

/** A cell for each task, by its index. */
function evaluatedCells(reader: GridReader, revision: GridRevision): GridCell[] | undefined {
  const before = reader.verdictsOf(revision.parent);
  const after = revision.child === undefined ? undefined : reader.verdictsOf(revision.child);
  if (!before || !after) return undefined;
  return reader.grid.tasks.map(({ id, category, split }, index) => ({
    task: id,
    category,
    split,
    parent: before[index]!,
    child: childState(before[index]!, after[index]!),
    weight: 0,
  }));
}

/** A score from a minibatch or the probe gets a cell beside that of the full evaluation. */
function markedCells(
  { grid }: GridReader,
  { marks = [] }: GridRevision,
  evaluated: readonly GridCell[],
): Map<GridCell, TaskMark> {
  const cells = marks.map((mark): [GridCell, TaskMark] => {
    const cell = evaluated[grid.tasks.findIndex(({ id }) => id === mark.task)]!;
    if (!mark.source) return [cell, mark];
    const parent = mark.parent ?? "not evaluated";
    const child = childState(parent, mark.child ?? "not evaluated");
    return [{ ...cell, parent, child, source: mark.source }, mark];
  });
  return new Map(cells);
}

function childState(before: State, after: Verdict): State {
  if (before === "failed" && after === "passed") return "repaired";
  if (before === "passed" && after === "failed") return "broken";
  return after;
}

const isOpenFailure = ({ parent, child }: GridCell): boolean =>
  parent === "failed" && child !== "not evaluated";

/** Sets the weight of each cell that directedness counts. */
function weighPool(
  reader: GridReader,
  { parent, goal }: GridRevision,
  evaluated: readonly GridCell[],
  marked: ReadonlyMap<GridCell, TaskMark>,
): void {
  const { pool, separateTasks } = reader.grid;
  const shown = [...marked].filter(([, mark]) => mark.shown).map(([cell]) => cell);
  const targets = shown.filter((cell) => marked.get(cell)!.target);
  if (!pool || goal !== undefined || targets.length === 0) return;

  if (pool === "weighted") {
    const [split] = distinct(targets.map((cell) => cell.split));
    const weights = new Map(
      reader.scoreOf(parent)?.weights?.map((each) => [each.task, each.weight]),
    );
    for (const cell of evaluated) {
      if (cell.split !== split || cell.child === "not evaluated") continue;
      cell.weight = weights.get(cell.task) ?? Number(cell.parent === "failed");
      if (cell.weight > 0 && cell.parent === "passed") cell.parent = "flaky";
    }
    return;
  }
  let members = pool === "probe" ? [...marked.keys()].filter(({ source }) => source) : targets;
  if (pool === "unshown") {
    const shownTasks = new Set(separateTasks ? [] : shown.map(({ task }) => task));
    const unshown = evaluated.filter(
      (cell) =>
        !shownTasks.has(cell.task) &&
        cell.parent !== "not evaluated" &&
        cell.child !== "not evaluated",
    );
    const inSplit = unshown.filter(({ split }) => split === shown[0]!.split);
    members = [...targets, ...(inSplit.length > 0 ? inSplit : unshown)];
  }
  for (const cell of members) cell.weight = Number(isOpenFailure(cell));
}

class Places {
  private readonly targetCategories: Set<string | undefined>;
  private readonly namesCategories: boolean;
  /** Empty where the tasks drawn are all of one split. */
  private readonly splits: (string | undefined)[];
  private readonly hasPool: boolean;
  /** The tasks shown that have a second cell, from the full evaluation. */
  private readonly drawnTwice: Set<string>;

  constructor(
    { grid }: GridReader,
    private readonly marked: ReadonlyMap<GridCell, TaskMark>,
    drawn: readonly GridCell[],
  ) {
    const targets = [...marked].filter(([, { target, shown }]) => target && shown);
    const pool = [...marked.keys(), ...drawn].filter(({ weight }) => weight > 0);
    this.targetCategories = new Set(distinct(targets.map(([cell]) => cell.category)));
    const failures = pool.length > 0 ? pool : drawn.filter(({ parent }) => parent === "failed");
    this.namesCategories =
      distinct(failures.map(({ category }) => category)).length <= MOST_CATEGORIES;
    const hasSeveral = distinct(drawn.map(({ split }) => split)).length > 1;
    this.splits = hasSeveral ? grid.splits!.map(({ split }) => split) : [];
    this.hasPool = pool.length > 0;
    const rescored = [...marked.values()].filter(({ shown, source }) => shown && source);
    this.drawnTwice = new Set(grid.separateTasks ? [] : rescored.map(({ task }) => task));
  }

  of(cell: GridCell): Place {
    const mark = this.marked.get(cell);
    const source = cell.source ? `, in the ${cell.source}` : "";
    if (mark?.target && mark.shown) {
      if (cell.weight > 0 || !this.hasPool) {
        return { rank: 0, label: `Target${source}`, role: "target" };
      }
      return { rank: 3, label: `Target outside the pool${source}` };
    }
    if (cell.weight > 0) return this.inPool(cell);
    if (mark?.target) return { rank: 3, label: `Target, not shown${source}` };
    if (mark) return { rank: 3, label: `${mark.shown ? "Shown" : "Not shown"}${source}` };
    if (this.drawnTwice.has(cell.task)) return { rank: 3, label: "Shown, in the full evaluation" };
    return this.outsidePool(cell);
  }

  private inPool({ category }: GridCell): Place {
    if (this.targetCategories.has(category)) {
      return { rank: 1, label: `Failures: ${category}`, role: "category" };
    }
    const isNamed = category !== undefined && this.namesCategories;
    return { rank: 2, label: isNamed ? `Failures: ${category}` : "Other failures" };
  }

  private outsidePool({ parent, category, split }: GridCell): Place {
    // Without a pool, as in results stored by 0.1.0, these rows alone can show the categories.
    const isNamed =
      category !== undefined && (this.namesCategories || this.targetCategories.has(category));
    const unpooled = isNamed ? `Failures: ${category}` : "Failures";
    const failures = this.hasPool ? "Failures outside the pool" : unpooled;
    const kind = ["failed", "passed", "not evaluated"].indexOf(parent);
    const label = [failures, "Passes", "Child only"][kind]!;
    if (this.splits.length === 0) return { rank: 4 + kind, label };
    return { rank: 4 + 3 * this.splits.indexOf(split) + kind, label: `${label} (${split})` };
  }
}
