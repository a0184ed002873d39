import { distinct } from "../model/collections.js";
import type { PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Draw } from "../model/run.js";
import { count } from "../model/text.js";
import type { Grader } from "./grader.js";
import type { Subject } from "./subject.js";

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

/** What was read of one run, and under which rules. */
export interface RunSummary {
  run: string;
  format: string;
  draw: Draw;
  /** The input didn't state its draw, so it was taken to be random. */
  drawAssumed: boolean;
  simulated: boolean;
  reevaluated?: boolean;
  note?: string;
  /** This and all below are absent for counts, which hold only the eligible revisions. */
  attempts?: number;
  viable?: number;
  parentRule?: string;
  baseline?: string;
  rules?: PassRules;
  contents?: Contents;
}

export function summarizeRun({ run, draw, grader }: Subject, warn: Warn): RunSummary {
  const { name, format, simulated, reevaluated, note } = run;
  const summary = { run: name, format, draw, drawAssumed: !run.draw, simulated, reevaluated, note };
  if (!grader) return summary;
  const { revisions, parentRule, baseline } = grader.run;
  return {
    ...summary,
    attempts: revisions.length,
    viable: revisions.filter((revision) => revision.viable).length,
    parentRule,
    baseline,
    rules: grader.rules,
    contents: contentsOf(grader, warn),
  };
}

function contentsOf(grader: Grader, warn: Warn): Contents {
  const { agents, tasks } = grader.run;
  const contents: Contents = {
    agents: 0,
    tasks: tasks.length,
    categories: distinct(tasks.map((t) => t.category)).length,
    outcomes: 0,
    graded: 0,
    repeated: 0,
    errored: 0,
    erroredNamed: 0,
  };
  let highest = -Infinity;
  let weightedPasses = 0;
  for (const { id, outcomes, submitted = 0 } of agents.values()) {
    let scores = 0;
    let named = 0;
    let unscored = 0;
    let previous = -1;
    let repeatedTask = -1;
    for (let i = 0; i < outcomes.score.length; i++) {
      const score = outcomes.score[i]!;
      if (!grader.counts(outcomes, i)) continue;
      if (grader.errored(outcomes, i)) named++;
      else if (Number.isNaN(score)) unscored++;
      else {
        scores++;
        if (score !== 0 && score !== 1) contents.graded++;
        if (score > highest) highest = score;
        const task = outcomes.task[i]!;
        if (task === previous && task !== repeatedTask) {
          contents.repeated++;
          repeatedTask = task;
        }
        if (task !== previous && outcomes.weight?.[i] && !grader.everFailed(id, task))
          weightedPasses++;
        previous = task;
      }
    }
    contents.agents += Number(scores > 0);
    contents.outcomes += scores;
    contents.erroredNamed += named;
    contents.errored += Math.max(named, submitted - scores - unscored);
  }

  warnOfErrors(contents, grader.rules, warn);
  warnOfScale(highest, contents, grader.rules, warn);
  if (weightedPasses > 0) {
    warn(
      "weight-on-pass",
      `${count(weightedPasses, "task")} that an agent never failed had a weight. Only failures ` +
        "can be in the pool, so those weights were not used: leave them empty.",
    );
  }
  return contents;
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
    warn(
      "errored-tasks",
      `${count(errored, "evaluation")} errored, and each counts as not evaluated. ` +
        (erroredNamed > 0
          ? `--errors fail counts the ${erroredNamed} that the input names as failures.`
          : "The input doesn't say on which tasks, so they can't be counted as failures."),
    );
  }
}

function warnOfScale(highest: number, contents: Contents, { passAt }: PassRules, warn: Warn): void {
  const mismatch =
    highest < passAt ? contents.graded > 0 || passAt > 1 : passAt === 1 && highest > 1;
  if (contents.outcomes === 0 || !mismatch) return;
  warn(
    "score-scale",
    `The highest score is ${highest}, and a task passes at ${passAt}. If that is the wrong ` +
      "threshold for this scale, set it with --pass-at.",
  );
}
