import { evaluatesEveryChild } from "../model/acceptance.js";
import { hasOneScore } from "../model/one-score.js";
import type { PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Draw } from "../model/run.js";
import type { SystemWords } from "../model/system-words.js";
import { surveyOutcomes, warnOfOutcomes, type Contents } from "./outcome-survey.js";
import { usesProbe } from "./probed-attempts.js";
import type { Subject } from "./subject.js";

/** What was read of one run, and under which rules. */
export interface RunSummary {
  run: string;
  format: string;
  /** What the system calls its attempts and children, if it has words of its own. */
  words?: SystemWords;
  draw: Draw;
  /** The input didn't state its draw, so it was taken to be random. */
  drawAssumed: boolean;
  /** The editor was shown minibatches, and every child was evaluated in full all the same. */
  allEvaluated?: true;
  /** Directedness and spread come from the probe's scores, whose draw is random. */
  probed?: true;
  simulated: boolean;
  reevaluated?: boolean;
  note?: string;
  /** This and all below are absent for counts, which hold only the eligible revisions. */
  attempts?: number;
  viable?: number;
  parentRule?: string;
  baseline?: string;
  /** Present where an agent has one score and no tasks. */
  oneScore?: true;
  /** The name of that score. */
  metric?: string;
  /** Attempts that are known to have happened, and that the log lacks. */
  lostAttempts?: number;
  /** What the whole run cost, in `costUnit`. */
  totalSpent?: number;
  costUnit?: string;
  rules?: PassRules;
  contents?: Contents;
}

export function summarizeRun(subject: Subject, warn: Warn): RunSummary {
  const { run, draw, grader } = subject;
  const { name, format, simulated, reevaluated, note } = run;
  const oneScore = hasOneScore(run) || undefined;
  const drawAssumed = !run.draw && !oneScore;
  const summary = { run: name, format, draw, drawAssumed, simulated, reevaluated, note };
  if (!grader) return summary;
  const survey = surveyOutcomes(grader);
  warnOfOutcomes(survey, grader.rules, warn);
  const { revisions, parentRule, baseline, metric, lostAttempts, totalSpent, costUnit } =
    grader.run;
  const allEvaluated = evaluatesEveryChild(run);
  return {
    ...summary,
    // A word such as "accepted" would suggest a screen that the run didn't have.
    words: run.words && allEvaluated ? { ...run.words, working: "evaluated" } : run.words,
    allEvaluated: allEvaluated || undefined,
    probed: usesProbe(subject) || undefined,
    attempts: revisions.length,
    viable: revisions.filter((revision) => revision.viable).length,
    parentRule,
    baseline,
    oneScore,
    metric,
    lostAttempts: lostAttempts || undefined,
    totalSpent,
    costUnit,
    rules: grader.rules,
    contents: survey.contents,
  };
}
