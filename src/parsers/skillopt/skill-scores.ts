// Gives the skills their scores: task by task where the rows are at hand, and otherwise one each.
import { sumBy } from "../../model/collections.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { HELD_OUT_PREFIX } from "../../model/held-out-scores.js";
import type { RunBuilder } from "../../model/run-builder.js";
import type { LogAccount } from "../log-account.js";
import type { SkillEvaluation } from "./skill-chain.js";
import type { SkillMetric, SkillRow } from "./skill-rows.js";

const TEST = { split: "test", afterRun: true };
const ROWS = "task results";

export interface SkillScoring {
  builder: RunBuilder;
  account: LogAccount;
  metric: SkillMetric;
  /** By evaluation's folder. */
  rows: ReadonlyMap<string, SkillRow[]>;
  byTask: boolean;
}

/** Returns whether the evaluation had scores to add. */
export function addScores(
  evaluation: SkillEvaluation,
  isTest: boolean,
  scoring: SkillScoring,
): boolean {
  const { builder, account, metric, byTask } = scoring;
  const { skill, folder } = evaluation;
  const rows = scoring.rows.get(folder);
  const stated = evaluation[metric] ?? undefined;
  const mean = rows && sumBy(rows, ({ score }) => score) / rows.length;
  account.reconcile(`the mean of ${folder}`, stated, mean);
  if (rows) {
    account.found(ROWS, rows.length);
    account.used(ROWS, rows.length);
  }
  if (byTask) {
    if (rows) addRows(builder, evaluation, rows, isTest);
    return rows !== undefined;
  }
  const score = mean ?? stated;
  if (score === undefined) return false;
  builder.score(skill, score, isTest ? { ...TEST, repeat: repeatOf(evaluation) } : {});
  return true;
}

function addRows(
  builder: RunBuilder,
  evaluation: SkillEvaluation,
  rows: readonly SkillRow[],
  isTest: boolean,
): void {
  const { outcomes } = builder.agent(evaluation.skill);
  const timesSeen = new Map<number, number>();
  for (const { task: id, score, errored } of rows) {
    const task = builder.task(isTest ? HELD_OUT_PREFIX + id : id);
    if (isTest) Object.assign(builder.tasks[task]!, TEST);
    const times = (timesSeen.get(task) ?? 0) + 1;
    timesSeen.set(task, times);
    const repeat = [repeatOf(evaluation), times > 1 && times].filter(Boolean).join(" ");
    outcomes.push({
      task,
      score: errored ? NaN : score,
      mode: builder.label(errored ? ERROR_MODE : undefined),
      repeat: builder.label(repeat),
    });
  }
}

/** A seed that stayed the best is tested twice. */
function repeatOf({ isRepeat }: SkillEvaluation): string | undefined {
  return isRepeat ? "again" : undefined;
}
