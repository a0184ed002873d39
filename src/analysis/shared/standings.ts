// How an archive's best and mean scores moved, step by step.
import { groupBy } from "../../model/collections.js";
import type { Archive } from "./archive-scores.js";
import type { Yardstick } from "./yardstick.js";

/** The first agents and the working children, once a step has ended. */
export interface Standing {
  /** Attempts made so far. */
  attempts: number;
  best: number;
  mean: number;
}

/** A parent that no attempt made. */
export interface FirstAgent {
  id: string;
  /** The attempts made before it is known to have existed. */
  attempts: number;
}

/** All are there from the start, except those that are not the run's seed and whose origin was lost. */
export function firstAgentsOf({ attempts, grader: { run } }: Archive): FirstAgent[] {
  const children = new Set(attempts.map(({ child }) => child));
  const madeInRun = new Set(run.revisions.map(({ child }) => child));
  const firstAgents = new Map<string, FirstAgent>();
  for (const [index, { parent: id }] of attempts.entries()) {
    if (children.has(id) || firstAgents.has(id)) continue;
    const hasLostOrigin = run.seed !== undefined && id !== run.seed && !madeInRun.has(id);
    firstAgents.set(id, { id, attempts: hasLostOrigin ? index : 0 });
  }
  return [...firstAgents.values()];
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

  const arrivals = groupBy(firstAgentsOf(archive), (agent) => agent.attempts);
  for (const { id } of arrivals.get(0) ?? []) admit(id);
  recordStanding(0);
  for (const [index, attempt] of attempts.entries()) {
    if (working.has(attempt)) admit(attempt.child!);
    for (const { id } of arrivals.get(index + 1) ?? []) admit(id);
    const endsStep = attempt.step === undefined || attempts[index + 1]?.step !== attempt.step;
    if (endsStep) recordStanding(index + 1);
  }
  return standings;
}
