// Whether a system's score depends on the order of its tasks.
import type { Scope } from "../../engine/scope.js";
import type { CellLayout } from "./cell-layout.js";
import { differenceOf, groundsOf, type Difference } from "./run-differences.js";
import { findCell, type CellRuns } from "./stream-cells.js";
import { CONFOUNDED_ORDER, scoreObstacles } from "./stream-obstacles.js";
import type { Pending } from "./test-family.js";

export interface OrderEffect extends Difference {
  /** One of the two orders has a single run, so its effect can't be told from run noise. */
  confounded: boolean;
  /** Whether the baseline was run in this order too, which would show the order's effect without memory. */
  hasBaseline: boolean;
}

/** A cell against that of its system and group in the default order, if there is such another. */
export function orderEffectOf(
  cell: CellRuns,
  { allCells, defaultOrder }: CellLayout,
  scope: Scope,
): Pending<OrderEffect> | undefined {
  const defaultCell = findCell(allCells, cell.system, defaultOrder, cell.group);
  if (!defaultCell || cell.order === defaultOrder) return undefined;
  const result = {
    ...differenceOf(cell, defaultCell, scope),
    confounded: Math.min(cell.runs.length, defaultCell.runs.length) < 2,
    hasBaseline: findCell(allCells, cell.baseline, cell.order, cell.group) !== undefined,
  };
  const obstacles = scoreObstacles([cell, defaultCell]);
  if (result.confounded) obstacles.unshift(CONFOUNDED_ORDER);
  return { result, grounds: groundsOf(result, obstacles) };
}
