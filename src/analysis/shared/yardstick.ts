// The two ways to measure an archive's agents: by the tasks that they pass, or by their scores.
import { PASSED } from "../../engine/grader.js";
import type { Outcomes } from "../../model/run.js";
import { totalsOf, type Archive } from "./archive-scores.js";

export interface Yardstick {
  /** 1, or −1 where a lower score is better. */
  direction: 1 | -1;
  /** What a change is multiplied by when it is reported: 100 gives points. */
  changeUnit: number;
  /** What one evaluation that has a verdict is worth. Higher is better. */
  meritAt(outcomes: Outcomes, row: number): number;
  /** An agent's score, as its user would state it. Undefined for an agent that has none. */
  scoreOf(agent: string): number | undefined;
}

/** Whether the share of tasks passed would hide the scores, or turn them upside down. */
export function needsScores({ scorebook, grader }: Archive): boolean {
  return scorebook.graded || grader.direction === -1;
}

/** The share of submitted evaluations that passed, with changes in points. */
export function byPasses({ grader }: Archive): Yardstick {
  return {
    direction: 1,
    changeUnit: 100,
    meritAt: (outcomes, row) => Number(grader.verdictAt(outcomes, row) === PASSED),
    scoreOf: (agent) => {
      const { passed, submitted, scored } = totalsOf(grader, agent);
      return scored > 0 ? passed / submitted : undefined;
    },
  };
}

/** The mean score, in its own unit. */
export function byScores(archive: Archive): Yardstick {
  return {
    direction: archive.grader.direction,
    changeUnit: 1,
    meritAt: (outcomes, row) => archive.scorebook.meritAt(outcomes, row),
    scoreOf: (agent) => meanScoreOf(archive, agent),
  };
}

/** A scale has no zero to give an error, so one counts only where errors count as failures. */
function meanScoreOf({ grader, scorebook }: Archive, agent: string): number | undefined {
  const { outcomes } = grader.run.agents.get(agent)!;
  let total = 0;
  let evaluations = 0;
  for (let row = 0; row < outcomes.task.length; row++) {
    if (!grader.hasFullVerdict(outcomes, row)) continue;
    total += grader.direction * scorebook.meritAt(outcomes, row);
    evaluations++;
  }
  return evaluations > 0 ? total / evaluations : undefined;
}
