// One pass over a run's outcomes, which counts them and finds what looks wrong.
import { distinct } from "../model/collections.js";
import type { PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Agent } from "../model/run.js";
import { count } from "../model/text.js";
import type { Grader } from "./grader.js";

/** What a run's outcomes hold. */
export interface Contents {
  /** Agents with at least one outcome. */
  agents: number;
  tasks: number;
  categories: number;
  /** Scores, each repeat counted. */
  outcomes: number;
  /** Scores that are neither 0 nor 1. */
  graded: number;
  /** Pairs of agent and task that were evaluated more than once. */
  repeated: number;
  /** Evaluations that errored, and how many of those the input names the task of. */
  errored: number;
  erroredNamed: number;
}

export interface OutcomeSurvey {
  contents: Contents;
  highestScore: number;
  /** Pairs of agent and task that have a weight, though the agent never failed the task. */
  weightedPasses: number;
}

export function surveyOutcomes(grader: Grader): OutcomeSurvey {
  const { agents, tasks } = grader.run;
  const contents: Contents = {
    agents: 0,
    tasks: tasks.length,
    categories: distinct(tasks.map((task) => task.category)).length,
    outcomes: 0,
    graded: 0,
    repeated: 0,
    errored: 0,
    erroredNamed: 0,
  };
  const survey = { contents, highestScore: -Infinity, weightedPasses: 0 };
  for (const agent of agents.values()) addAgent(survey, agent, grader);
  return survey;
}

function addAgent(survey: OutcomeSurvey, agent: Agent, grader: Grader): void {
  const { contents } = survey;
  const { id, outcomes, submitted = 0 } = agent;
  let scored = 0;
  let unscored = 0;
  let erroredNamed = 0;
  let previousTask = -1;
  let lastRepeatedTask = -1;
  for (let row = 0; row < outcomes.score.length; row++) {
    if (!grader.isFullEvaluation(outcomes, row)) continue;
    if (grader.errored(outcomes, row)) {
      erroredNamed++;
      continue;
    }
    const score = outcomes.score[row]!;
    if (Number.isNaN(score)) {
      unscored++;
      continue;
    }
    scored++;
    if (score !== 0 && score !== 1) contents.graded++;
    if (score > survey.highestScore) survey.highestScore = score;

    // A task's repeats lie together.
    const task = outcomes.task[row]!;
    if (task !== previousTask) {
      if (outcomes.weight?.[row] && !grader.everFailed(id, task)) survey.weightedPasses++;
    } else if (task !== lastRepeatedTask) {
      contents.repeated++;
      lastRepeatedTask = task;
    }
    previousTask = task;
  }
  if (scored > 0) contents.agents++;
  contents.outcomes += scored;
  contents.erroredNamed += erroredNamed;
  // An evaluation that was submitted and left no outcome errored too.
  contents.errored += Math.max(erroredNamed, submitted - scored - unscored);
}

export function warnOfOutcomes(survey: OutcomeSurvey, rules: PassRules, warn: Warn): void {
  warnOfErrors(survey.contents, rules, warn);
  if (looksOffScale(survey, rules)) {
    warn(
      "score-scale",
      `The highest score is ${survey.highestScore}, and a task passes at ${rules.passAt}. If ` +
        "that is the wrong threshold for this scale, set it with --pass-at.",
    );
  }
  if (survey.weightedPasses > 0) {
    warn(
      "weight-on-pass",
      `${count(survey.weightedPasses, "task")} that an agent never failed had a weight. Only ` +
        "failures can be in the pool, so those weights were not used: leave them empty.",
    );
  }
}

function warnOfErrors(
  { errored, erroredNamed }: Contents,
  { errors }: PassRules,
  warn: Warn,
): void {
  const unnamed = errored - erroredNamed;
  if (errors === "fail" && unnamed > 0) {
    warn(
      "errored-tasks",
      `Of ${count(errored, "errored evaluation")}, only ${erroredNamed} could be counted as ` +
        `failures. No report names the other ${unnamed}, so those count as not evaluated.`,
    );
  } else if (errors === "omit" && errored > 0) {
    const alternative =
      erroredNamed > 0
        ? `--errors fail counts the ${erroredNamed} that the input names as failures.`
        : "The input doesn't say on which tasks, so they can't be counted as failures.";
    warn(
      "errored-tasks",
      `${count(errored, "evaluation")} errored, and each counts as not evaluated. ${alternative}`,
    );
  }
}

function looksOffScale({ contents, highestScore }: OutcomeSurvey, { passAt }: PassRules): boolean {
  if (contents.outcomes === 0) return false;
  // Where scores are pass or fail, a run in which nothing passed is on the right scale.
  if (highestScore < passAt) return contents.graded > 0 || passAt > 1;
  return passAt === 1 && highestScore > 1;
}
