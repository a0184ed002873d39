// Takes the outcomes from one `report.json`, and checks them against the totals that it states.
import type { JsonObject } from "../../io/json.js";
import { sumBy } from "../../model/collections.js";
import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { InputError } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { quote } from "../../model/text.js";
import { EVALUATIONS } from "../agent-folders/layout.js";
import {
  reconcileSummary,
  statedTotalsIn,
  type ListedTotals,
} from "../agent-folders/summary-totals.js";
import { statedNumber } from "../json-logs.js";
import type { LogAccount } from "../log-account.js";
import { isId } from "./hyperagents-files.js";

/** A report has HyperAgents' own two lists, or DGM's three. */
const TASK_LISTS = [
  { key: "question_ids_passed", score: 1 },
  { key: "question_ids_failed", score: 0 },
  { key: "total_resolved_ids", score: 1 },
  { key: "total_unresolved_ids", score: 0 },
  { key: "total_emptypatch_ids", score: 0, mode: EMPTY_PATCH_MODE },
];

/** What a report's path says of it. */
export interface ReportSubject {
  agent: string;
  domain: string;
  split: string;
  /** The report's folder, from the run's on. */
  name: string;
  /** How to name the file to the user. */
  label: string;
}

interface TaskList {
  ids: (string | number)[];
  score: number;
  mode?: string;
}

export function listsTasks(report: JsonObject): boolean {
  return TASK_LISTS.some(({ key }) => key in report);
}

/** Returns how many outcomes it added. */
export function addReport(
  builder: RunBuilder,
  report: JsonObject,
  subject: ReportSubject,
  account: LogAccount,
): number {
  const lists = taskListsIn(report, subject.label);
  const listed: ListedTotals = {
    resolved: sumBy(lists, ({ ids, score }) => score * ids.length),
    all: sumBy(lists, ({ ids }) => ids.length),
  };
  // Only Polyglot counts the tasks submitted. Those that errored are in none of its lists.
  const submitted = Math.max(statedTotalsIn(report).submitted ?? 0, listed.all);
  account.found(EVALUATIONS, submitted);
  account.leftOut(EVALUATIONS, "errored", submitted - listed.all);
  reconcileReport(report, listed, subject.name, account);

  const agent = builder.agent(subject.agent);
  agent.submitted = (agent.submitted ?? 0) + submitted;
  addOutcomes(builder, lists, subject, account);
  return listed.all;
}

function taskListsIn(report: JsonObject, label: string): TaskList[] {
  return TASK_LISTS.filter(({ key }) => key in report).map(({ key, score, mode }) => {
    const ids = report[key];
    if (Array.isArray(ids) && ids.every(isId)) return { ids, score, mode };
    throw new InputError(label, `"${key}" is not a list of ids.`, "Restore the file.");
  });
}

function reconcileReport(
  report: JsonObject,
  listed: ListedTotals,
  name: string,
  account: LogAccount,
): void {
  const accuracy = listed.all > 0 ? listed.resolved / listed.all : 0;
  const totals = {
    total: listed.all,
    total_correct: listed.resolved,
    overall_accuracy: accuracy,
    // Despite its name, this total of the proofs is a fraction.
    correct_percentage: accuracy,
  };
  for (const [key, read] of Object.entries(totals)) {
    account.reconcile(`${key} of ${name}`, statedNumber(report[key]), read);
  }
  reconcileSummary(account, name, statedTotalsIn(report), listed);
}

function addOutcomes(
  builder: RunBuilder,
  lists: readonly TaskList[],
  { agent, domain, split, label }: ReportSubject,
  account: LogAccount,
): void {
  const seen = new Set<number>();
  for (const { ids, score, mode } of lists) {
    for (const id of ids) {
      // Ids may recur between domains and splits, so both are part of a task's.
      const task = builder.task(`${domain}/${split}/${id}`);
      if (seen.has(task)) {
        throw new InputError(
          label,
          `it lists ${quote(String(id))} twice.`,
          "Write the run as tables, with repeats.",
        );
      }
      seen.add(task);
      builder.tasks[task]!.category = domain;
      builder.tasks[task]!.split = split;
      builder.agent(agent).outcomes.push({ task, score, mode: builder.label(mode) });
      account.used(EVALUATIONS);
    }
  }
}
