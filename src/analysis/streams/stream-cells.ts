// A cell holds the runs of one system, in one order, on one group of tasks.
import type { Episode } from "../../model/stream-data.js";

export interface CellKey {
  system: string;
  order: string;
  group: string;
}

export interface StreamRun extends CellKey {
  run: string;
  /** The system that it is compared with. A baseline names itself. */
  baseline?: string;
  /** Its mean over the group's whole task list, in points. */
  points: number;
  tasks: number;
  /** −1 where a lower score is a better one. */
  direction: 1 | -1;
  /** By the group's task list; undefined for a task that it lacks. Absent for totals. */
  episodes?: (Episode | undefined)[];
}

export interface CellRuns extends CellKey {
  baseline?: string;
  runs: StreamRun[];
}

/** A cell, and the cell of the baseline that it is compared with. */
export interface BaselinePair {
  cell: CellRuns;
  baselineCell: CellRuns;
}

/** The key alone, with which each result about a cell starts. */
export function keyOf({ system, order, group }: CellKey): CellKey {
  return { system, order, group };
}

export function findCell(
  cells: readonly CellRuns[],
  system: string | undefined,
  order: string | undefined,
  group: string,
): CellRuns | undefined {
  return cells.find(
    (cell) => cell.system === system && cell.order === order && cell.group === group,
  );
}

export function isBaseline({ system, baseline }: Pick<StreamRun, "system" | "baseline">): boolean {
  return system === baseline;
}

/** Each run's score, in points. */
export function scoresOf({ runs }: CellRuns): number[] {
  return runs.map(({ points }) => points);
}

/** The same, signed so that higher is better. */
export function meritsOf({ runs }: CellRuns): number[] {
  return runs.map(({ points, direction }) => direction * points);
}

/** A task that is missing, or has no score, counts as 0. */
export function scoreOrZero(episode: Episode | undefined): number {
  return episode?.score || 0;
}

export function hasScore(episode: Episode | undefined): episode is Episode {
  return episode !== undefined && !Number.isNaN(episode.score);
}

export function isGraded({ score }: Episode): boolean {
  return score !== 0 && score !== 1 && !Number.isNaN(score);
}

/** A run's episodes in the order in which it met them. Empty without positions. */
export function sequenceOf({ episodes = [] }: Pick<StreamRun, "episodes">): Episode[] {
  const present = episodes.filter((episode) => episode !== undefined);
  if (present.some(({ position }) => position === undefined)) return [];
  return present.sort((a, b) => a.position! - b.position!);
}
