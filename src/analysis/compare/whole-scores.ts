// The evaluations and the noise of a run whose agents have one score each.
import { hasOneScore } from "../../model/one-score.js";
import { asItEnded } from "../../engine/after-run.js";
import { countedMerits, noiseOn, type NoiseFinding } from "../shared/evaluation-noise.js";
import type { SplitRun } from "./aligned-scores.js";

/** Scores on tasks that were given after the run don't change what kind of run it is. */
export function loopGaveOneScore({ whole }: SplitRun): boolean {
  return hasOneScore(asItEnded(whole.run));
}

/** The index of the held-out evaluation of this id or, without one, of that which the loop went by. */
function evaluationOf({ whole, heldOut }: SplitRun, id: string | undefined): number {
  return whole.run.tasks.findIndex((task) =>
    id === undefined ? !heldOut.has(task.id) : task.id === id,
  );
}

/** An agent's repeated scores, signed so that higher is better. */
export function meritsIn(run: SplitRun, agent: string, heldOutId?: string): number[] {
  return countedMerits(run.whole, agent, evaluationOf(run, heldOutId));
}

export function noiseIn(run: SplitRun, heldOutId?: string): NoiseFinding {
  return noiseOn(run.whole, evaluationOf(run, heldOutId));
}

/** How many agents were scored, those that the log lost included. Infinite where it doesn't say. */
export function scoredAgentsIn(run: SplitRun, heldOutId?: string): number {
  const { agents, lostAttempts = 0, attemptsUnknown } = run.whole.run;
  const scored = [...agents.keys()].filter((id) => meritsIn(run, id, heldOutId).length > 0).length;
  if (heldOutId !== undefined) return scored;
  return attemptsUnknown ? Infinity : scored + lostAttempts;
}
