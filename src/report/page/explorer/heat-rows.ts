// The rows of a run's heat map: its tasks by split, from the easiest to the hardest.
import { extentOf } from "../../../model/collections.js";
import type { Entry, ExploredRun } from "./explored-run.js";

/** Tasks are ordered by this many agents at most, spread evenly over the run. */
const MOST_SAMPLED = 200;

export interface HeatRows {
  /** Indexes of the tasks that some agent was scored on. */
  tasks: number[];
  /** The least value and the greatest. */
  range: [number, number];
}

/** `columns` are those on view, which may have tasks and values that the sample lacks. */
export function heatRowsOf(run: ExploredRun, columns: readonly Entry[]): HeatRows {
  const { tasks, splits = [], scale } = run.data;
  const scored = run.entries.filter(hasTasks);
  const stride = Math.ceil(scored.length / MOST_SAMPLED);
  const valuesOf = ({ agent }: Entry): number[] => run.valuesOf(agent)!;
  const sample = scored.filter((_, index) => index % stride === 0).map(valuesOf);
  const all = [...sample, ...columns.map(valuesOf)];

  const rows = tasks.flatMap(({ split }, task) => {
    if (all.every((values) => Number.isNaN(values[task]))) return [];
    const known = sample.map((values) => values[task]!).filter((value) => !Number.isNaN(value));
    const mean = known.reduce((total, value) => total + value / known.length, 0);
    return {
      task,
      splitRank: splits.findIndex((each) => each.split === split),
      // Where agents are scored in stages, this keeps each stage's tasks together.
      coverage: Math.round((4 * known.length) / sample.length),
      ease: scale.lowerIsBetter ? -mean : mean,
    };
  });
  rows.sort((a, b) => a.splitRank - b.splitRank || b.coverage - a.coverage || b.ease - a.ease);
  const extents = all.flatMap((values) => extentOf(values));
  return { tasks: rows.map(({ task }) => task), range: extentOf(extents.filter(Number.isFinite)) };
}

export function hasTasks({ agent, run }: Entry): boolean {
  return agent !== undefined && run.reader.hasValues(agent);
}
