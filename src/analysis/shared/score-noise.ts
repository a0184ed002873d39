import { mean, sampleVariance } from "../../stats/libraries.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import type { Archive } from "./archive-scores.js";

/** The SD of a score change from re-evaluation alone, in points. */
export interface Noise {
  points: number;
  /** Measured from repeated evaluations, or else an upper bound from parent–child disagreements. */
  measured: boolean;
  /** The run that supplied it, if another did. */
  from?: string;
}

export interface ScoreChanges {
  /** Each working child minus its parent, over the tasks evaluated on both, in points. */
  changes: number[];
  meanPoints: number;
  /** Absent with one child. */
  sdPoints?: number;
  noise: Noise;
}

/** By task: evaluations, and passes among them. */
type Repeats = [evaluations: Uint32Array, passes: Uint32Array];

/** Undefined without a working child that shares a task with its parent. */
export function scoreChangesOf({ grader, working }: Archive): ScoreChanges | undefined {
  const changes: number[] = [];
  const bounds = [] as number[];
  const perVariance = [] as number[];
  const seen = new Set<string>();
  const cells = { all: 0, repeated: 0, variance: 0 };
  for (const { parent, child } of working) {
    const both = [parent, child!].map((id) => repeatsOf(grader, id));
    const [[r0, k0], [r1, k1]] = both as [Repeats, Repeats];
    let tasks = 0;
    let total = 0;
    let squares = 0;
    let inverses = 0;
    for (let t = 0; t < r0.length; t++) {
      if (!r0[t] || !r1[t]) continue;
      const change = k1[t]! / r1[t]! - k0[t]! / r0[t]!;
      tasks++;
      total += change;
      squares += change ** 2;
      inverses += 1 / r0[t]! + 1 / r1[t]!;
    }
    if (tasks === 0) continue;
    changes.push((100 * total) / tasks);
    bounds.push(squares / tasks ** 2);
    perVariance.push(inverses / tasks ** 2);
    for (const [i, id] of [parent, child!].entries()) {
      if (seen.has(id)) continue;
      seen.add(id);
      both[i]![0].forEach((r, t) => {
        const k = both[i]![1][t]!;
        cells.all += Number(r > 0);
        cells.repeated += Number(r > 1);
        if (r > 1) cells.variance += (k * (r - k)) / (r * (r - 1));
      });
    }
  }
  if (changes.length === 0) return undefined;
  // A few repeated tasks may be the unusual ones, so they don't stand for the rest.
  const measured = cells.repeated >= cells.all / 2;
  const variance = measured ? (cells.variance / cells.repeated) * mean(perVariance) : mean(bounds);
  return {
    changes,
    meanPoints: mean(changes),
    sdPoints: changes.length > 1 ? Math.sqrt(sampleVariance(changes)) : undefined,
    noise: { points: 100 * Math.sqrt(variance), measured },
  };
}

function repeatsOf(grader: Grader, agent: string): Repeats {
  const { outcomes } = grader.run.agents.get(agent)!;
  const [evaluations, passes] = [0, 1].map(
    () => new Uint32Array(grader.run.tasks.length),
  ) as Repeats;
  for (let i = 0; i < outcomes.task.length; i++) {
    const verdict = grader.counts(outcomes, i) ? grader.verdictAt(outcomes, i) : NOT_EVALUATED;
    if (verdict !== NOT_EVALUATED) evaluations[outcomes.task[i]!]!++;
    if (verdict === PASSED) passes[outcomes.task[i]!]!++;
  }
  return [evaluations, passes];
}
