// The seed against the best, on tasks that neither the editor nor the selection saw.
import { inSplit } from "../../engine/splits.js";
import type { SeedAndBest } from "../../engine/seed-and-best.js";
import type { FullRun } from "../../model/run.js";
import { mean } from "../../stats/libraries.js";
import { verdictOnAgents } from "../compare/agent-verdict.js";
import {
  commonTasks,
  scoredIds,
  scoresOn,
  unionOf,
  type ScoredSubject,
} from "../compare/aligned-scores.js";
import { scalesObstacle } from "../compare/score-scale.js";
import { changesBetween } from "../net-change/task-changes.js";
import { pairScores } from "../shared/paired-scores.js";
import type { Obstacle } from "../shared/verdict.js";
import type { Contender, HeldOutGain } from "./gain-result.js";

export interface HeldOutFinding {
  gain: HeldOutGain;
  /** Why a claim from it would not stand, as it would not in `compare`. */
  doubt?: Obstacle;
}

const SCORE_ENOUGH =
  "Score the seed and the best on the same held-out tasks, 30 or more. To count errors as " +
  "failures, give --errors fail.";

/** The splits whose tasks the editor was never shown. */
export function unshownSplits(run: FullRun, splits: readonly string[]): string[] {
  if (run.sameTasks === false) return [...splits];
  const shown = run.revisions.flatMap((revision) => revision.shown ?? revision.targets);
  return splits.filter((split) => !shown.some((task) => inSplit(run, task, split)));
}

/** Adds each agent's lead over the seed, which comes first, on the tasks of these splits. */
export function withHeldOutLeads(
  agents: readonly Contender[],
  { run, scorebook }: ScoredSubject,
  splits: readonly string[],
): Contender[] {
  const tasks = [...run.tasks.keys()].filter((task) =>
    splits.some((split) => inSplit(run, task, split)),
  );
  const seedMerits = scorebook.meritsOf(agents[0]!.agent);
  return agents.map((contender) => {
    const { changes } = changesBetween(seedMerits, scorebook.meritsOf(contender.agent), tasks);
    return changes.length > 0 ? { ...contender, heldOut: mean([...changes]) } : contender;
  });
}

/** On the first of these splits that both were scored on. */
export function heldOutFindingOf(
  subject: ScoredSubject,
  { seed, best }: SeedAndBest,
  splits: readonly string[],
  standards: { alpha: number; margin?: number },
): HeldOutFinding | undefined {
  const { run, direction, rules } = subject.grader;
  const fullMarks = subject.scorebook.graded ? undefined : Math.max(1, rules.passAt);
  const scored = unionOf([scoredIds(subject, seed), scoredIds(subject, best)]);
  for (const split of splits) {
    const inside = new Set(
      run.tasks.filter((_, task) => inSplit(run, task, split)).map(({ id }) => id),
    );
    const ids = scored.filter((id) => inside.has(id));
    const a = scoresOn(subject, seed, ids);
    const b = scoresOn(subject, best, ids);
    const common = commonTasks([a, b]);
    const paired = pairScores(a.merits, b.merits, common, direction, fullMarks);
    if (!paired) continue;
    const { because } = verdictOnAgents(
      paired,
      { ids, a, b, common },
      { ...standards, direction, fullMarks, pairs: 1, shown: new Set() },
    );
    const doubt = because === undefined ? undefined : { because, remedy: SCORE_ENOUGH };
    const unpaired = ids.length - common.length;
    return {
      gain: { split, ...paired, unpaired },
      doubt: scalesObstacle([a], [b], subject) ?? doubt,
    };
  }
  return undefined;
}
