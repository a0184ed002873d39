// Turns a GEPA run's history into the model's run.
import { drawOfCompleteLog } from "../../model/acceptance.js";
import type { ReadingOptions } from "../../model/options.js";
import type { Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun, Revision } from "../../model/run.js";
import { reaches } from "../../model/scores.js";
import { count } from "../../model/text.js";
import { checkIndexes, type History, type Proposal } from "./history.js";
import { matchCandidates, type Matches } from "./match-candidates.js";
import { findLeakedIds, warnIfSameTasksLikely, type LeakedIds } from "./shared-ids.js";

/** A run while it is being built. */
interface GepaDraft {
  history: History;
  matches: Matches;
  builder: RunBuilder;
  sameTasks: boolean;
  options: ReadingOptions;
}

export function buildGepaRun(
  history: History,
  name: string,
  options: ReadingOptions,
  warn: Warn,
): FullRun {
  const { sameTasks = false } = options;
  checkIndexes(history);
  const matches = matchCandidates(history, warn);
  let leaked: LeakedIds = new Map();
  if (!sameTasks) {
    leaked = findLeakedIds(history, matches, warn);
    warnIfSameTasksLikely(history, warn);
  }
  if (history.idleSteps > 0) {
    warn(
      "idle-steps",
      "Some steps ended before a parent was chosen, and each counts as no attempt. GEPA's own log " +
        "may say why.",
      `${history.label} (${count(history.idleSteps, "step")})`,
    );
  }

  const builder = new RunBuilder(history.label);
  const draft: GepaDraft = { history, matches, builder, sameTasks, options };
  addValidationScores(draft, leaked);
  for (const proposal of history.proposals) addProposal(draft, proposal);
  addUnmatchedCandidates(draft);
  const run = builder.build({
    name,
    format: "gepa",
    draw: "screened",
    simulated: false,
    parentRule: "pareto",
    sameTasks,
    repeatsOrdered: true,
  });
  // The acceptance rule is the user's to set, and only the scores show what it was.
  return { ...run, draw: drawOfCompleteLog(run) };
}

function addValidationScores(draft: GepaDraft, leaked: LeakedIds): void {
  for (const [index, { validation }] of draft.history.candidates) {
    const { outcomes } = draft.builder.agent(candidateId(index));
    for (const [id, score] of validation) {
      if (!leaked.get(index)?.has(id)) outcomes.push({ task: taskIn(draft, "val", id), score });
    }
  }
}

function addProposal(draft: GepaDraft, proposal: Proposal): void {
  const { history, matches, builder } = draft;
  const { step, before, after } = proposal;
  const index = matches.get(proposal);
  const accepted = index !== undefined;
  const { parents } = accepted ? history.candidates.get(index)! : proposal;
  // A rejected merge may not name its parents, and then has no place in the lineage.
  if (parents.length === 0) return;

  const { parent, otherParent } = parentIds(parents);
  const child = accepted ? candidateId(index) : rejectedChildId(proposal);
  const tasks = proposal.shown.map((id) => taskIn(draft, "train", id));
  if (child !== undefined) {
    addMinibatchScores(builder, parent, child, tasks, before);
    addMinibatchScores(builder, child, child, tasks, after);
  }
  const shown = [...new Set(tasks)];
  const parentFailed = (task: number): boolean =>
    fails(before?.[tasks.indexOf(task)], draft.options);
  builder.revisions.push({
    step,
    parent,
    otherParent,
    child,
    viable: accepted,
    kept: accepted,
    targets: shown.filter(parentFailed),
    shown: shown.length > 0 ? shown : undefined,
  });
}

function fails(score: number | undefined, { passAt, lowerIsBetter }: ReadingOptions): boolean {
  if (score === undefined || Number.isNaN(score)) return false;
  return lowerIsBetter ? !reaches(passAt, score) : !reaches(score, passAt);
}

/** Adds an agent's scores on the minibatch that screened `child`. A task may be in it twice. */
function addMinibatchScores(
  builder: RunBuilder,
  agent: string,
  child: string,
  tasks: readonly number[],
  scores: readonly number[] = [],
): void {
  const timesSeen = new Map<number, number>();
  for (const [i, score] of scores.entries()) {
    const task = tasks[i]!;
    const times = (timesSeen.get(task) ?? 0) + 1;
    timesSeen.set(task, times);
    const repeat = builder.label(times > 1 ? String(times) : undefined);
    builder.agent(agent).outcomes.push({ task, score, repeat, screening: builder.label(child) });
  }
}

/** Each counts as an attempt with no target, at the first step that added it or a later one. */
function addUnmatchedCandidates({ history, matches, builder }: GepaDraft): void {
  const { candidates, proposals } = history;
  const matched = new Set(matches.values());
  for (const [index, { parents }] of candidates) {
    if (parents.length === 0 || matched.has(index)) continue;
    const nearest = proposals.find(({ added }) => added.some((other) => other >= index));
    builder.revisions.push({
      step: (nearest ?? proposals.at(-1))?.step ?? 0,
      ...parentIds(parents),
      child: candidateId(index),
      targets: [],
      viable: true,
      kept: true,
    });
  }
}

/** Training and validation ids both count from 0, so they get a prefix unless they are the same tasks. */
function taskIn({ builder, sameTasks }: GepaDraft, set: "train" | "val", id: string): number {
  return builder.task(sameTasks ? id : `${set}/${id}`);
}

function candidateId(index: number): string {
  return `candidate-${index}`;
}

/** Undefined if the proposal made no child. */
function rejectedChildId({ step, position, after }: Proposal): string | undefined {
  if (!after) return undefined;
  return position === undefined ? `proposal-${step}` : `proposal-${step}-${position}`;
}

function parentIds([first, second]: number[]): Pick<Revision, "parent" | "otherParent"> {
  return {
    parent: candidateId(first!),
    otherParent: second === undefined ? undefined : candidateId(second),
  };
}
