// How an archive's best and mean scores moved, step by step.
import type { Archive } from "./archive-scores.js";
import type { Yardstick } from "./yardstick.js";

/** The first agents and the working children, once a step has ended. */
export interface Standing {
  /** Attempts made so far. */
  attempts: number;
  best: number;
  mean: number;
}

/** The parents that no attempt made. */
export function firstAgentsOf({ attempts }: Archive): string[] {
  const children = new Set(attempts.map(({ child }) => child));
  const parents = new Set(attempts.map(({ parent }) => parent));
  return [...parents].filter((parent) => !children.has(parent));
}

/** A standing for the start, and one for each step. Attempts without a step are a step each. */
export function standingsOf(archive: Archive, yardstick: Yardstick): Standing[] {
  const { attempts, working } = archive;
  const better = yardstick.direction === 1 ? Math.max : Math.min;
  const standings: Standing[] = [];
  let best = 0;
  let totalScore = 0;
  let scoredAgents = 0;

  function admit(agent: string): void {
    const score = yardstick.scoreOf(agent);
    if (score === undefined) return;
    best = scoredAgents === 0 ? score : better(best, score);
    totalScore += score;
    scoredAgents++;
  }

  function recordStanding(attemptsMade: number): void {
    if (scoredAgents === 0) return;
    standings.push({ attempts: attemptsMade, best, mean: totalScore / scoredAgents });
  }

  for (const agent of firstAgentsOf(archive)) admit(agent);
  recordStanding(0);
  for (const [index, attempt] of attempts.entries()) {
    if (working.has(attempt)) admit(attempt.child!);
    const endsStep = attempt.step === undefined || attempts[index + 1]?.step !== attempt.step;
    if (endsStep) recordStanding(index + 1);
  }
  return standings;
}
