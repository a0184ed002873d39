// Looks up a run's agents in its grid. Both the figures and the page's script read through this.
import { sameScore } from "../model/scores.js";
import {
  unpackScores,
  unpackVerdicts,
  type GridScale,
  type GridScore,
  type TaskGrid,
  type TaskMark,
} from "../model/task-grid.js";

/** In the order of the numbers that `unpackVerdicts` gives. */
const VERDICTS = ["not evaluated", "failed", "passed"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A grid with what results stored by 0.1.0 lack. */
export interface ScoredGrid extends TaskGrid {
  scale: GridScale;
  scores: GridScore[];
}

/** 1 for a task that was repaired or scored better, −1 for the reverse, and 0 for neither. */
export type Move = 1 | 0 | -1;

export class GridReader {
  private readonly scores: Map<string, GridScore>;
  private readonly packed: Map<string, string | undefined>;

  constructor(readonly grid: ScoredGrid) {
    this.scores = new Map(grid.scores.map((score) => [score.id, score]));
    this.packed = new Map([...grid.scores, ...grid.agents].map((each) => [each.id, each.verdicts]));
  }

  scoreOf(agent: string | undefined): GridScore | undefined {
    return agent === undefined ? undefined : this.scores.get(agent);
  }

  hasVerdicts(agent: string): boolean {
    return this.packed.get(agent) !== undefined;
  }

  /** Whether `valuesOf` has the agent's tasks. */
  hasValues(agent: string): boolean {
    const score = this.scores.get(agent);
    if (!score || this.grid.tasks.length === 0) return false;
    return this.grid.scale.passFail ? this.hasVerdicts(agent) : score.taskScores !== undefined;
  }

  /** By task index. Undefined if the grid doesn't hold the agent's tasks. */
  verdictsOf(agent: string): Verdict[] | undefined {
    const packed = this.packed.get(agent);
    if (packed === undefined) return undefined;
    return unpackVerdicts(packed, this.grid.tasks.length).map((code) => VERDICTS[code]!);
  }

  /** By task index: the score, or under `scale.passFail` 1 for a pass. NaN where not evaluated. */
  valuesOf(agent: string): number[] | undefined {
    if (!this.hasValues(agent)) return undefined;
    if (!this.grid.scale.passFail) return unpackScores(this.scores.get(agent)!.taskScores!);
    return this.verdictsOf(agent)!.map((verdict) =>
      verdict === "not evaluated" ? NaN : Number(verdict === "passed"),
    );
  }
}

/** Where either value is NaN, nothing has moved. */
export function moveBetween(before: number, after: number, { lowerIsBetter }: GridScale): Move {
  if (Number.isNaN(before + after) || sameScore(before, after)) return 0;
  return after > before !== lowerIsBetter ? 1 : -1;
}

/** What became of a task that an attempt singled out, in the words of `show`. */
export function resultOf(mark: TaskMark, scale: GridScale): string {
  const { parent, child, before, after } = mark;
  if (!parent || !child) return "not compared";
  if (!scale.passFail) return ["worse", "same", "better"][moveBetween(before!, after!, scale) + 1]!;
  if (parent === "passed") return child === "passed" ? "still passed" : "broken";
  return child === "passed" ? "repaired" : "still failed";
}

export interface TargetTally {
  targets: number;
  /** Those that both the parent and the child were scored on. */
  compared: number;
  /** Those that were repaired or, unless `scale.passFail`, scored better. */
  repaired: number;
}

export function tallyTargets(marks: readonly TaskMark[], scale: GridScale): TargetTally {
  const results = marks.filter(({ target }) => target).map((mark) => resultOf(mark, scale));
  return {
    targets: results.length,
    compared: results.filter((result) => result !== "not compared").length,
    repaired: results.filter((result) => result === "repaired" || result === "better").length,
  };
}
