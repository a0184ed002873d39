import type { Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun, Revision } from "../../model/run.js";
import { count } from "../../model/text.js";
import type { History, Proposal } from "./history.js";
import { matchCandidates } from "./matching.js";

const nameOf = (index: number): string => `candidate-${index}`;

/** Training and validation ids both count from 0, so they get a prefix unless they are the same tasks. */
export function assemble(history: History, name: string, sameTasks: boolean, warn: Warn): FullRun {
  const builder = new RunBuilder();
  const taskIn =
    (set: string) =>
    (id: string): number =>
      builder.task(sameTasks ? id : `${set}/${id}`);
  const matched = matchCandidates(history, warn);
  const leaked = history.leakyCache && !sameTasks ? leakedCells(history, matched, warn) : undefined;
  if (!sameTasks) warnIfAlike(history, warn);
  if (history.idleSteps > 0) {
    warn(
      "idle-steps",
      `${history.label}: ${count(history.idleSteps, "step")} ended before a parent was chosen, and each counts as no attempt. GEPA's own log may say why.`,
    );
  }

  for (const [index, { validation }] of history.candidates) {
    const { outcomes } = builder.agent(nameOf(index));
    for (const [id, score] of validation) {
      if (!leaked?.get(index)?.has(id)) outcomes.push({ task: taskIn("val")(id), score });
    }
  }
  const lineage = ([parent, other]: number[]): Pick<Revision, "parent" | "otherParent"> => ({
    parent: nameOf(parent!),
    otherParent: other === undefined ? undefined : nameOf(other),
  });
  for (const proposal of history.proposals) {
    const { step, position, before, after } = proposal;
    const index = matched.get(proposal);
    const parents = index === undefined ? proposal.parents : history.candidates.get(index)!.parents;
    if (parents.length === 0) continue;
    const viable = index !== undefined;
    const child = viable
      ? nameOf(index)
      : after && ["proposal", step, position].filter((part) => part !== undefined).join("-");
    const tasks = proposal.shown.map(taskIn("train"));
    if (child !== undefined) {
      addMinibatch(builder, nameOf(parents[0]!), child, tasks, before);
      addMinibatch(builder, child, child, tasks, after);
    }
    const shown = [...new Set(tasks)];
    builder.revisions.push({
      step,
      ...lineage(parents),
      child,
      viable,
      kept: viable,
      targets: shown.filter((task) => (before?.[tasks.indexOf(task)] ?? 1) < 1),
      shown: shown.length > 0 ? shown : undefined,
    });
  }
  const placed = new Set(matched.values());
  const lastStep = history.proposals.at(-1)?.step ?? 0;
  for (const [index, { parents }] of history.candidates) {
    if (parents.length === 0 || placed.has(index)) continue;
    const step =
      history.proposals.find(({ added }) => added.some((own) => own >= index))?.step ?? lastStep;
    builder.revisions.push({
      step,
      ...lineage(parents),
      child: nameOf(index),
      targets: [],
      viable: true,
      kept: true,
    });
  }
  return builder.build({
    name,
    format: "gepa",
    draw: "screened",
    simulated: false,
    parentRule: "pareto",
    sameTasks,
    repeatsOrdered: true,
  });
}

function addMinibatch(
  builder: RunBuilder,
  agent: string,
  child: string,
  tasks: number[],
  scores: number[] = [],
): void {
  const seen = new Map<number, number>();
  for (const [i, score] of scores.entries()) {
    const task = tasks[i]!;
    const earlier = seen.get(task) ?? 0;
    seen.set(task, earlier + 1);
    const repeat = builder.label(earlier > 0 ? String(earlier + 1) : undefined);
    builder.agent(agent).outcomes.push({ task, score, repeat, screening: builder.label(child) });
  }
}

/** The cache took a training task's score for that of the validation task with the same id. */
function leakedCells(
  { label, candidates }: History,
  matched: Map<Proposal, number>,
  warn: Warn,
): Map<number, Set<string>> {
  const leaked = new Map([...matched].map(([{ shown }, index]) => [index, new Set(shown)]));
  const cells = [...leaked].flatMap(([index, ids]) =>
    candidates.get(index)!.validation.filter(([id]) => ids.has(id)),
  );
  if (cells.length > 0) {
    warn(
      "cache-leak",
      `${label}: this version of GEPA cached training and validation scores under the same ids, so a ` +
        "candidate's validation scores at the ids of the minibatch that made it are really training " +
        `scores. ${count(cells.length, "such score")} counted as not evaluated; GEPA's own averages still hold them. ` +
        "If the two sets are the same tasks, nothing leaked: give --same-tasks.",
    );
  }
  return leaked;
}

/** Enough agreeing failures, and passes, that two different sets would hardly give them. */
const CONVINCING = 15;

function warnIfAlike({ label, candidates, proposals }: History, warn: Warn): void {
  const scores = new Map([...candidates].map(([index, own]) => [index, new Map(own.validation)]));
  const pairs = proposals.flatMap(({ parents, shown, before = [] }) =>
    before.map((score, i) => [score, scores.get(parents[0]!)!.get(shown[i]!)]),
  );
  const passes = pairs.filter(([score]) => score! >= 1).length;
  if (Math.min(passes, pairs.length - passes) < CONVINCING || pairs.some(([a, b]) => a !== b))
    return;
  warn(
    "same-tasks-likely",
    `${label}: training and validation tasks were taken to differ, yet all ${pairs.length} of the parents' ` +
      "minibatch scores equal their validation scores at the same ids. If they are the same tasks, give --same-tasks.",
  );
}
