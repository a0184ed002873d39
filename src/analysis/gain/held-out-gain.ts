// The seed against the best, on tasks that neither the editor nor the selection saw.
import { inSplit } from "../../engine/splits.js";
import type { SeedAndBest } from "../../engine/seed-and-best.js";
import { verdictOnAgents } from "../compare/agent-verdict.js";
import {
  commonTasks,
  scoredIds,
  scoresOn,
  unionOf,
  type ScoredSubject,
} from "../compare/aligned-scores.js";
import { pairScores } from "../shared/paired-scores.js";
import type { Obstacle } from "../shared/verdict.js";
import type { HeldOutGain } from "./gain-result.js";

export interface HeldOutFinding {
  gain: HeldOutGain;
  /** Why a claim from it would not stand, as it would not in `compare`. */
  doubt?: Obstacle;
}

const SCORE_ENOUGH =
  "Score the seed and the best on the same held-out tasks, 30 or more. To count errors as " +
  "failures, give --errors fail.";

/** On the first held-out split that both were scored on, and whose tasks the editor was never shown. */
export function heldOutFindingOf(
  subject: ScoredSubject,
  { seed, best }: SeedAndBest,
  splits: readonly string[],
  standards: { alpha: number; margin?: number },
): HeldOutFinding | undefined {
  const { run, direction, rules } = subject.grader;
  const fullMarks = subject.scorebook.graded ? undefined : Math.max(1, rules.passAt);
  const shown = run.sameTasks === false ? [] : run.revisions.flatMap((r) => r.shown ?? r.targets);
  const scored = unionOf([scoredIds(subject, seed), scoredIds(subject, best)]);
  for (const split of splits) {
    if (shown.some((task) => inSplit(run, task, split))) continue;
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
    return { gain: { split, ...paired }, doubt };
  }
  return undefined;
}
