// From the outcomes that were read for a run to its held-out scores, with an account of each.
import { sumBy } from "../../model/collections.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import {
  HELD_OUT_PREFIX,
  type HeldOutScore,
  type HeldOutScores,
} from "../../model/held-out-scores.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Outcomes } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { finishRun } from "../tables/finish-run.js";
import { EMPTY_SCORE, OUTCOME_RECORDS } from "../tables/outcome-account.js";
import type { RunDraft } from "../tables/run-draft.js";
import { agentFinder } from "./held-out-study.js";
import { tasksUsedBy } from "./used-tasks.js";

export interface Gathering {
  place: string;
  account: LogAccount;
  warn: Warn;
  /** Of a harness's filters, the one to take. */
  filter?: string;
}

/** Undefined if nothing was given for this run. */
export function gatherScores(
  draft: RunDraft,
  run: FullRun,
  gathering: Gathering,
): HeldOutScores | undefined {
  const { place, account, warn } = gathering;
  const names = [...draft.builder.agents.keys()].sort();
  if (names.length === 0) return undefined;
  refuseSecondSet(run, place);
  const meanings = names.map(agentFinder(run, place, warn));
  for (const name of names) draft.named.add(name);

  const given = finishRun(draft, place, warn);
  const duplicates = sumBy(draft.tallies.values(), (tally) => tally.duplicates);
  account.leftOut(OUTCOME_RECORDS, "repeating an earlier row", duplicates);
  const ids = given.tasks.map(({ id }) => id);
  const used = tasksUsedBy(run, ids);
  if (used.size === ids.length) throw allUsed(run, ids, place);
  if (used.size > 0) warnOfUsed([...used], place, warn);
  const agents = names.map((name, index) => ({
    name,
    meaning: meanings[index]!,
    scores: usable(scoresIn(given.agents.get(name)!.outcomes, given), used, gathering),
  }));
  return { place, agents };
}

function allUsed({ name }: FullRun, [first]: readonly string[], place: string): InputError {
  return new InputError(
    place,
    `every task here, such as ${quote(first!)}, has the id of one that the run ${quote(name)} used, and so can't count as held out.`,
    `Score the agents on other tasks. If these are other tasks, give them other ids, such as ${quote(`test-${first}`)}.`,
  );
}

function warnOfUsed(used: readonly string[], place: string, warn: Warn): void {
  warn(
    "held-out-used",
    "Some tasks that were given as held out are the run's own, so their scores were left out. If " +
      "they are other tasks, give them other ids.",
    `${place} (${count(used.length, "task")}: ${listOf(used.map(quote), 3)})`,
  );
}

export function refuseSecondSet({ name, tasks }: FullRun, place: string): void {
  if (!tasks.some(({ id, afterRun }) => afterRun || id.startsWith(HELD_OUT_PREFIX))) return;
  throw new InputError(
    place,
    `the run ${quote(name)} already holds held-out scores.`,
    "Add these to its outcomes, or give them beside the log that it was exported from.",
  );
}

function scoresIn(outcomes: Outcomes, { tasks, labels }: FullRun): HeldOutScore[] {
  return Array.from(outcomes.task, (task, row) => ({
    task: tasks[task]!.id,
    category: tasks[task]!.category,
    score: outcomes.score[row]!,
    repeat: labels[outcomes.repeat?.[row] ?? 0] || undefined,
    scoring: labels[outcomes.scoring?.[row] ?? 0] || undefined,
    mode: labels[outcomes.mode?.[row] ?? 0] || undefined,
  }));
}

function usable(
  scores: readonly HeldOutScore[],
  usedTasks: ReadonlySet<string>,
  { account, filter }: Gathering,
): HeldOutScore[] {
  const reasonAgainst = ({ task, score, scoring, mode }: HeldOutScore): string | undefined => {
    if (usedTasks.has(task)) return "on a task that the run used";
    if (filter !== undefined && (scoring ?? filter) !== filter) return "under another filter";
    return Number.isNaN(score) && mode !== ERROR_MODE ? EMPTY_SCORE : undefined;
  };
  const kept: HeldOutScore[] = [];
  for (const score of scores) {
    const reason = reasonAgainst(score);
    if (reason !== undefined) account.leftOut(OUTCOME_RECORDS, reason);
    else kept.push(filter === undefined ? score : { ...score, scoring: undefined });
  }
  account.used(OUTCOME_RECORDS, kept.length);
  return kept;
}
