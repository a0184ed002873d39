// One pass over a run's outcomes, which counts them and finds what looks wrong.
import { distinct } from "../model/collections.js";
import type { PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Agent } from "../model/run.js";
import { isPartial } from "../model/scores.js";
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
  /** Scores that are neither 0 nor full marks, which are 1 or a higher threshold. */
  graded: number;
  /** Pairs of agent and task that were evaluated more than once. */
  repeated: number;
  /** Evaluations that errored, and how many of those the input names the task of. */
  errored: number;
  erroredNamed: number;
}

export interface OutcomeSurvey {
  contents: Contents;
  /** Pairs of agent and task that have a weight, though the agent never failed the task. */
  weightedPasses: number;
}

export function surveyOutcomes(grader: Grader): OutcomeSurvey {
  const { agents, tasks } = grader.run;
  const contents: Contents = {
    agents: 0,
    tasks: tasks.filter((task) => !task.whole).length,
    categories: distinct(tasks.map((task) => task.category)).length,
    outcomes: 0,
    graded: 0,
    repeated: 0,
    errored: 0,
    erroredNamed: 0,
  };
  const survey = { contents, weightedPasses: 0 };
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
    if (isPartial(score, grader.rules.passAt)) contents.graded++;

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
  if (survey.weightedPasses > 0) {
    warn(
      "weight-on-pass",
      "Only failures can be in the pool, so the weight of a task that an agent never failed is " +
        "not used: leave it empty.",
      count(survey.weightedPasses, "task"),
    );
  }
}

function warnOfErrors(
  { errored, erroredNamed }: Contents,
  { errors }: PassRules,
  warn: Warn,
): void {
  const evaluations = `${count(errored, "evaluation")} errored`;
  if (errors === "fail" && errored > erroredNamed) {
    warn(
      "errored-tasks",
      "An errored evaluation can count as a failure only where the input names its task. The " +
        "others count as not evaluated.",
      `${evaluations}, only ${erroredNamed} named`,
    );
  } else if (errors === "omit" && errored > 0) {
    warn(
      "errored-tasks",
      "An errored evaluation counts as not evaluated. Where the input names its task, " +
        "--errors fail counts it as a failure.",
      `${evaluations}, ${erroredNamed || "none"} named`,
    );
  }
}
