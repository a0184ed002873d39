// Joins an agent's metadata and its harness's reports into one list of evaluations.
import { groupBy } from "../../model/collections.js";
import type { LogAccount } from "../log-account.js";
import {
  listedTasks,
  stagesOf,
  type AgentMetadata,
  type Stage,
  type TaskLists,
} from "./agent-metadata.js";
import type { HarnessReport } from "./harness-reports.js";
import { EVALUATIONS } from "./layout.js";

const IN_BOTH_STAGES = "counted in both stages";

/** One evaluation of one task. */
export interface Evaluation {
  task: string;
  kind: keyof TaskLists | "errored";
  repeat?: string;
}

export interface AgentEvaluations {
  evaluations: Evaluation[];
  /** Includes the errored evaluations that no report names. */
  submitted: number;
  /** False if a task both passed and failed, and nothing says which came first. */
  repeatsOrdered: boolean;
}

/** Reports add something only where a task errored or was evaluated more than once. */
export function needsReports(metadata: AgentMetadata): boolean {
  return stagesOf(metadata).some((stage) => new Set(listedTasks(stage)).size < stage.submitted);
}

/** Those that are not returned are entered in the account as left out. */
export function evaluationsOf(
  metadata: AgentMetadata,
  reports: readonly HarnessReport[],
  account: LogAccount,
): AgentEvaluations {
  const { listed, errored } = unionOfStages(metadata, account);
  const reported = reports.flatMap((report) =>
    listedIn(report).concat(ofKind("errored", report.errored)),
  );
  const errors = namedErrors(reported, metadata);
  // Reports that name more errors than the metadata counts must be of other evaluations.
  const named = errors.length <= errored ? errors : [];
  account.leftOut(EVALUATIONS, "errored on a task that no report names", errored - named.length);
  const evaluations = listed.concat(named);
  const repeatsOrdered = numberRepeats(evaluations, reported);
  return { evaluations, submitted: listed.length + errored, repeatsOrdered };
}

function ofKind(kind: Evaluation["kind"], tasks: readonly string[]): Evaluation[] {
  return tasks.map((task) => ({ task, kind }));
}

function listedIn(lists: TaskLists | undefined): Evaluation[] {
  if (!lists) return [];
  return ofKind("resolved", lists.resolved).concat(
    ofKind("unresolved", lists.unresolved),
    ofKind("emptyPatch", lists.emptyPatch),
  );
}

/** Where both stages have a task, the first wins. */
function unionOfStages(
  { first, deep }: AgentMetadata,
  account: LogAccount,
): {
  listed: Evaluation[];
  errored: number;
} {
  const early = listedIn(first);
  if (!deep) return { listed: early, errored: errorCount(first) };
  const late = listedIn(deep);
  const earlyTasks = new Set(early.map(({ task }) => task));
  const listed = early.concat(late.filter(({ task }) => !earlyTasks.has(task)));
  const repeated = late.filter(({ task }) => earlyTasks.has(task));
  account.leftOut(EVALUATIONS, IN_BOTH_STAGES, repeated.length);

  // A second stage that lists all of the first is a running total, and counts its errors too.
  const lateTasks = new Set(late.map(({ task }) => task));
  const isRunningTotal = early.length > 0 && early.every(({ task }) => lateTasks.has(task));
  if (!isRunningTotal) return { listed, errored: errorCount(first) + errorCount(deep) };
  account.leftOut(EVALUATIONS, IN_BOTH_STAGES, errorCount(first));
  return { listed, errored: errorCount(deep) };
}

function errorCount(stage: Stage | undefined): number {
  return stage ? stage.submitted - listedTasks(stage).length : 0;
}

function namedErrors(reported: Evaluation[], { first, deep }: AgentMetadata): Evaluation[] {
  // After a second stage the reports are that stage's, and can't overrule the first.
  const decided = new Set(first && deep ? listedTasks(first) : []);
  return reported.filter(({ task, kind }) => kind === "errored" && !decided.has(task));
}

/**
 * The metadata's lists are by outcome, so only the reports know which repeat came first. Returns
 * false if they don't tell, for a task where it matters.
 */
function numberRepeats(evaluations: Evaluation[], reported: Evaluation[]): boolean {
  if (new Set(evaluations.map(({ task }) => task)).size === evaluations.length) return true;
  const reportedByTask = groupBy(reported, ({ task }) => task);
  let ordered = true;
  for (const [task, repeats] of groupBy(evaluations, ({ task }) => task)) {
    const inOrder = reportedByTask.get(task) ?? [];
    const orderKnown = sameKinds(inOrder, repeats);
    const passes = repeats.filter(({ kind }) => kind === "resolved").length;
    if (!orderKnown && passes > 0 && passes < repeats.length) ordered = false;
    for (const [index, evaluation] of repeats.entries()) {
      evaluation.repeat = String(index + 1);
      if (orderKnown) evaluation.kind = inOrder[index]!.kind;
    }
  }
  return ordered;
}

function sameKinds(a: Evaluation[], b: Evaluation[]): boolean {
  const key = (list: Evaluation[]): string => String(list.map(({ kind }) => kind).sort());
  return key(a) === key(b);
}
