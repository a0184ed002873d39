import { groupBy } from "../../model/collections.js";
import { EMPTY_PATCH_MODE, ERROR_MODE } from "../../model/failure-modes.js";
import type { RunBuilder } from "../../model/run-builder.js";
import type { Benchmark } from "./benchmark.js";
import { listed, type Lists, type Node, type Stage } from "./node.js";
import type { Report } from "./reports.js";
import type { Scan } from "./transcripts.js";

const KINDS = {
  resolved: { score: 1, mode: undefined },
  unresolved: { score: 0, mode: undefined },
  emptyPatch: { score: 0, mode: EMPTY_PATCH_MODE },
  errored: { score: NaN, mode: ERROR_MODE },
} as const;
const LIST_NAMES = ["resolved", "unresolved", "emptyPatch"] as const;

interface Evaluation {
  task: string;
  kind: keyof typeof KINDS;
  repeat?: string;
}

/** Reports add something only where a task errored or was evaluated more than once. */
export function needsReports({ first, deep }: Node): boolean {
  return [first, deep].some((stage) => stage && new Set(listed(stage)).size < stage.submitted);
}

/** Adds an agent's outcomes. Returns false if the order of its repeats is lost and matters. */
export function addOutcomes(
  builder: RunBuilder,
  id: string,
  node: Node,
  reports: readonly Report[],
  benchmark: Benchmark,
  scan: Scan = new Map(),
): boolean {
  const { evaluations, submitted } = unionOfStages(node);
  const reported = reports.flatMap((report) => evaluationsOf(report, [...LIST_NAMES, "errored"]));
  const all = evaluations.concat(namedErrors(reported, evaluations, submitted, node));
  const ordered = numberRepeats(all, reported);

  // The pool comes from the first stage alone, and each occurrence in it is a draw weight.
  const { unresolved = [], emptyPatch = [] } = node.first ?? {};
  const weights = new Map<string, number>();
  for (const task of unresolved.concat(benchmark.drawsEmptyPatches ? emptyPatch : [])) {
    weights.set(task, (weights.get(task) ?? 0) + 1);
  }

  const agent = builder.agent(id);
  agent.submitted = submitted;
  if (scan.size > 0) agent.scanned = [...scan.keys()].sort();
  // Each transcript that shows a mode marks one failed evaluation of its task.
  const takeModes = (task: string): string[] =>
    [...scan].flatMap(([mode, tasks]) =>
      tasks.get(task) && tasks.set(task, tasks.get(task)! - 1) ? mode : [],
    );
  all.forEach(({ task, kind, repeat }) => {
    const { score, mode } = KINDS[kind];
    agent.outcomes.push({
      task: builder.task(task),
      score,
      mode: builder.label(
        score === 0 && scan.size > 0 ? [mode ?? [], takeModes(task)].flat().join("|") : mode,
      ),
      repeat: builder.label(repeat),
      weight: weights.get(task) ?? 0,
    });
  });
  return ordered;
}

/** The metadata's lists are by outcome, so only the reports know which repeat came first. */
function numberRepeats(evaluations: Evaluation[], reported: Evaluation[]): boolean {
  if (new Set(evaluations.map(({ task }) => task)).size === evaluations.length) return true;
  const reportedByTask = groupBy(reported, ({ task }) => task);
  let ordered = true;
  for (const [task, repeats] of groupBy(evaluations, ({ task }) => task)) {
    const inOrder = reportedByTask.get(task) ?? [];
    const known = sameKinds(inOrder, repeats);
    const passes = repeats.filter(({ kind }) => kind === "resolved").length;
    if (!known && passes > 0 && passes < repeats.length) ordered = false;
    for (const [index, evaluation] of repeats.entries()) {
      evaluation.repeat = String(index + 1);
      if (known) evaluation.kind = inOrder[index]!.kind;
    }
  }
  return ordered;
}

function evaluationsOf<T extends Lists>(
  lists: T,
  kinds: readonly (keyof T & Evaluation["kind"])[],
): Evaluation[] {
  const byKind = kinds.map((kind) => (lists[kind] as string[]).map((task) => ({ task, kind })));
  return ([] as Evaluation[]).concat(...byKind);
}

/** Where both stages have a task, the first wins. */
function unionOfStages({ first, deep }: Node): { evaluations: Evaluation[]; submitted: number } {
  const of = (stage?: Stage): Evaluation[] => (stage ? evaluationsOf(stage, LIST_NAMES) : []);
  const early = of(first);
  const late = of(deep);
  if (!deep) return { evaluations: early, submitted: first?.submitted ?? 0 };
  const decided = new Set(early.map(({ task }) => task));
  const evaluations = [...early, ...late.filter(({ task }) => !decided.has(task))];

  const earlyErrors = (first?.submitted ?? 0) - early.length;
  const lateErrors = deep.submitted - late.length;
  // A second stage that lists all of the first is a running total, and counts its errors too.
  const lateTasks = new Set(late.map(({ task }) => task));
  const cumulative = early.length > 0 && early.every(({ task }) => lateTasks.has(task));
  const errors = cumulative ? lateErrors : earlyErrors + lateErrors;
  return { evaluations, submitted: evaluations.length + errors };
}

/** The errored evaluations that the reports name, as far as the metadata's count agrees. */
function namedErrors(
  reported: Evaluation[],
  evaluations: Evaluation[],
  submitted: number,
  { first, deep }: Node,
): Evaluation[] {
  // After a second stage the reports are that stage's, and can't overrule the first.
  const decided = new Set(first && deep ? listed(first) : []);
  const errors = reported.filter(({ task, kind }) => kind === "errored" && !decided.has(task));
  return errors.length <= submitted - evaluations.length ? errors : [];
}

function sameKinds(a: Evaluation[], b: Evaluation[]): boolean {
  const key = (list: Evaluation[]): string => String(list.map(({ kind }) => kind).sort());
  return key(a) === key(b);
}
