// Sorts runs into cells, and adds the cells that pool groups or orders.
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import {
  findCell,
  isBaseline,
  type BaselinePair,
  type CellRuns,
  type StreamRun,
} from "./stream-cells.js";

export interface CellLayout {
  /** A cell for each system, order and group. */
  groupCells: CellRuns[];
  /** A cell for each system and order, over all groups together. */
  overallCells: CellRuns[];
  /** The same two, with a system's orders pooled where some of them have a single run. */
  pooledGroupCells: CellRuns[];
  pooledOverallCells: CellRuns[];
  /** All four together. */
  allCells: CellRuns[];
  defaultOrder?: string;
}

export function layOutCells(
  runs: readonly StreamRun[],
  defaultOrder: string | undefined,
): CellLayout {
  const groupCells = cellsOf(runs);
  const overallCells = cellsOf(acrossGroups(runs));
  const pooledGroupCells = acrossOrders(groupCells);
  const pooledOverallCells = acrossOrders(overallCells);
  const allCells = [...groupCells, ...overallCells, ...pooledGroupCells, ...pooledOverallCells];
  return { groupCells, overallCells, pooledGroupCells, pooledOverallCells, allCells, defaultOrder };
}

/** Where orders are pooled for want of runs, the pooled cell takes the place of those with one run. */
export function withOrdersPooled(
  cells: readonly CellRuns[],
  pooledCells: readonly CellRuns[],
): CellRuns[] {
  const isPooled = ({ system, group }: CellRuns): boolean =>
    pooledCells.some((pooled) => pooled.system === system && pooled.group === group);
  const kept = cells.filter((cell) => cell.runs.length > 1 || !isPooled(cell));
  return [...kept, ...pooledCells];
}

/** Each cell with its baseline's in the same order or, failing that, in the default order. */
export function baselinePairsOf(
  cells: readonly CellRuns[],
  { allCells, defaultOrder }: CellLayout,
): BaselinePair[] {
  const pairs: BaselinePair[] = [];
  for (const cell of cells) {
    if (isBaseline(cell)) continue;
    const baselineCell =
      findCell(allCells, cell.baseline, cell.order, cell.group) ??
      findCell(allCells, cell.baseline, defaultOrder, cell.group);
    if (baselineCell) pairs.push({ cell, baselineCell });
  }
  return pairs;
}

function cellsOf(runs: readonly StreamRun[]): CellRuns[] {
  const byCell = groupBy(runs, ({ system, order, group }) =>
    JSON.stringify([system, order, group]),
  );
  return [...byCell.values()].map((cellRuns) => {
    const { system, order, group, baseline } = cellRuns[0]!;
    return { system, order, group, baseline, runs: cellRuns };
  });
}

/** Each run over all groups together, for each system and order whose every run covers them all. */
function acrossGroups(runs: readonly StreamRun[]): StreamRun[] {
  const groups = distinct(runs.map(({ group }) => group));
  // Rewards beyond 0 to 1 may be on different scales in different groups, so they aren't pooled.
  if (groups.length < 2 || runs.some(hasRewardBeyondUnit)) return [];
  const bySystemAndOrder = groupBy(runs, ({ system, order }) => JSON.stringify([system, order]));
  return [...bySystemAndOrder.values()].flatMap((systemRuns) => {
    const partsByRun = [...groupBy(systemRuns, ({ run }) => run).values()];
    if (partsByRun.some((parts) => parts.length < groups.length)) return [];
    return partsByRun.map((parts) => joinParts(parts, pooledName(groups)));
  });
}

function hasRewardBeyondUnit({ episodes = [] }: StreamRun): boolean {
  return episodes.some((episode) => episode && (episode.score < 0 || episode.score > 1));
}

/** One run from its parts on each group, in which every task has the same weight. */
function joinParts(parts: readonly StreamRun[], group: string): StreamRun {
  const tasks = sumBy(parts, (part) => part.tasks);
  const hasEpisodes = parts.every((part) => part.episodes);
  return {
    ...parts[0]!,
    group,
    points: sumBy(parts, (part) => part.points * part.tasks) / tasks,
    tasks,
    episodes: hasEpisodes ? parts.flatMap((part) => part.episodes!) : undefined,
  };
}

/** For each system and group with several orders, some of which have one run: all its runs together. */
function acrossOrders(cells: readonly CellRuns[]): CellRuns[] {
  const order = pooledName(cells.map((cell) => cell.order));
  const bySystemAndGroup = groupBy(cells, ({ system, group }) => JSON.stringify([system, group]));
  return [...bySystemAndGroup.values()]
    .filter((orders) => orders.length > 1 && orders.some(({ runs }) => runs.length < 2))
    .map((orders) => ({ ...orders[0]!, order, runs: orders.flatMap(({ runs }) => runs) }));
}

/** A name for these levels together, which none of them has. */
function pooledName(levels: readonly string[]): string {
  return levels.includes("all") ? "(all)" : "all";
}
