// The verdict on two agents: the paired test, and then each doubt that its claim must stand under.
import { isSignificant } from "../../stats/power.js";
import { ONE_TASK, SAME_CHANGE } from "../net-change/change-test.js";
import { pairScores, type PairedScores } from "../shared/paired-scores.js";
import { tooFewForInterval } from "../shared/skew-allowance.js";
import { cantTell, type Answer, type Obstacle, type Verdict } from "../shared/verdict.js";
import type { TaskScores } from "./aligned-scores.js";
import { checkClaim } from "./claim-check.js";
import { despiteMissing, filled } from "./missing-scores.js";
import { extremesFavouring, type ScoreScale } from "./score-scale.js";

/** The tasks that either side has, and each side's scores on them. */
export interface Layout {
  ids: string[];
  a: TaskScores;
  b: TaskScores;
  common: number[];
}

export interface AgentStandards extends ScoreScale {
  alpha: number;
  ignoreMissing?: boolean;
  /** How many pairs of agents these two could have been picked from. */
  pairs: number;
  /** The ids of the tasks that an editor was shown on the way to either agent. */
  shown: ReadonlySet<string>;
}

const MORE_TASKS = "Score both agents on more tasks";

const RARE_CHANGE_COULD_DECIDE: Obstacle = {
  because:
    "With so few tasks, one more with a large change the other way would undo the result, and " +
    "such tasks are easily missed.",
  remedy: `${MORE_TASKS}: at least 30.`,
};

const SHOWN_COULD_DECIDE: Obstacle = {
  because: "The editor was shown some of these tasks, and without them the result doesn't hold.",
  remedy: "Score both agents on tasks that the editor never saw, and compare those scores.",
};

export function verdictOnAgents(
  paired: PairedScores,
  layout: Layout,
  standards: AgentStandards,
): Verdict {
  let verdict = plainVerdict(paired, standards);
  if (!standards.ignoreMissing) verdict = despiteGaps(verdict, layout, standards);
  if (tooFewTasks(paired)) verdict = despiteRareChange(verdict, layout, standards);
  if (standards.pairs > 1) verdict = despitePicking(verdict, paired, standards);
  return despiteShown(verdict, layout, standards);
}

/** Why a t interval is rough, if it is. McNemar's test is exact for any number of tasks. */
export function tooFewTasks({ test, tasks }: PairedScores): string | undefined {
  return test === "paired-t" ? tooFewForInterval(tasks, "tasks") : undefined;
}

function plainVerdict(
  paired: PairedScores | undefined,
  { alpha, margin }: Pick<AgentStandards, "alpha" | "margin">,
): Verdict {
  if (paired?.p === undefined) {
    const because = (paired?.tasks ?? 0) < 2 ? ONE_TASK : SAME_CHANGE;
    return cantTell({ because, remedy: `${MORE_TASKS}, and more varied ones.` });
  }
  const { p, difference, upperBound = Infinity } = paired;
  if (isSignificant(p, alpha)) return { answer: difference > 0 ? "yes" : "harm" };
  return { answer: margin !== undefined && upperBound < margin ? "ruled-out" : "no-evidence" };
}

function answerOn(a: Float64Array, b: Float64Array, standards: AgentStandards): Answer {
  const paired = pairScores(a, b, [...a.keys()], standards.direction, standards.fullMarks);
  return plainVerdict(paired, standards).answer;
}

function despiteGaps(verdict: Verdict, { a, b }: Layout, standards: AgentStandards): Verdict {
  return despiteMissing(verdict, [a, b], standards.direction, (fills) =>
    answerOn(filled(a, fills.a), filled(b, fills.b), standards),
  );
}

/** A few tasks that happen to hold none of a long tail look both symmetric and convincing. */
function despiteRareChange(verdict: Verdict, { a, b }: Layout, standards: AgentStandards): Verdict {
  return checkClaim(verdict, RARE_CHANGE_COULD_DECIDE, (favoured) => {
    const extra = extremesFavouring(favoured, [a, b], standards.direction);
    const first = Float64Array.of(...a.merits, extra.a);
    const second = Float64Array.of(...b.merits, extra.b);
    return answerOn(first, second, standards);
  });
}

/** Bonferroni's bound holds however the pair was picked. A margin's one limit has no such bound. */
function despitePicking(
  verdict: Verdict,
  paired: PairedScores,
  { alpha, pairs }: AgentStandards,
): Verdict {
  const obstacle = {
    because:
      `The input holds other agents too. These two are one of ${pairs} pairs, and picking a pair ` +
      "for its scores could explain the result.",
    remedy:
      "Score these two on fresh tasks. If you named them before you saw any score, give --planned.",
  };
  return checkClaim(verdict, obstacle, () => plainVerdict(paired, { alpha: alpha / pairs }).answer);
}

/** An editor can learn a task that it is shown by heart, so a claim must stand on the others. */
function despiteShown(verdict: Verdict, { ids, a, b }: Layout, standards: AgentStandards): Verdict {
  const isUnseen = (_merit: number, task: number): boolean => !standards.shown.has(ids[task]!);
  return checkClaim(verdict, SHOWN_COULD_DECIDE, () =>
    answerOn(a.merits.filter(isUnseen), b.merits.filter(isUnseen), standards),
  );
}
