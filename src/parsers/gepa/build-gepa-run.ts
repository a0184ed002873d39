// Turns a GEPA run's history into the model's run.
import { drawOfCompleteLog } from "../../model/acceptance.js";
import type { ReadingOptions } from "../../model/options.js";
import type { Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun, Revision } from "../../model/run.js";
import { reaches } from "../../model/scores.js";
import { count } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { findLeakedIds, type LeakedIds } from "./cache-leak.js";
import { candidateId, proposalId } from "./gepa-ids.js";
import {
  CANDIDATES,
  MINIBATCH_SCORES,
  PROPOSALS,
  scoreCount,
  VALIDATION_SCORES,
  type History,
  type Proposal,
} from "./history.js";
import { matchCandidates, type Matches } from "./match-candidates.js";
import { warnIfSameTasksLikely } from "./shared-ids.js";

/** A run while it is being built. */
interface GepaDraft {
  history: History;
  matches: Matches;
  builder: RunBuilder;
  sameTasks: boolean;
  options: ReadingOptions;
  account: LogAccount;
  /** How many scores so far were no finite number. */
  unscored: number;
}

/** One place in a minibatch, with the parent's and the child's score there. */
interface Showing {
  task: number;
  before?: number;
  after?: number;
  failed: boolean;
}

export function buildGepaRun(
  history: History,
  name: string,
  options: ReadingOptions,
  account: LogAccount,
  warn: Warn,
): FullRun {
  const { sameTasks = false } = options;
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
  const draft: GepaDraft = { history, matches, builder, sameTasks, options, account, unscored: 0 };
  addValidationScores(draft, leaked);
  for (const proposal of history.proposals) addProposal(draft, proposal);
  addUnmatchedCandidates(draft);
  if (draft.unscored > 0) {
    warn(
      "log-unscored",
      "Some of GEPA's scores are missing, NaN or infinite, and count as not evaluated. If they stand " +
        "for failures, have the metric return its lowest finite score.",
      `${history.label} (${count(draft.unscored, "score")})`,
    );
  }
  const run = builder.build({
    name,
    format: "gepa",
    draw: "screened",
    simulated: false,
    parentRule: "pareto",
    seed: candidateId(0),
    sameTasks,
    repeatsOrdered: true,
  });
  // The acceptance rule is the user's to set, and only the scores show what it was.
  return { ...run, draw: drawOfCompleteLog(run) };
}

function addValidationScores(draft: GepaDraft, leaked: LeakedIds): void {
  for (const [index, { validation }] of draft.history.candidates) {
    const { outcomes } = draft.builder.agent(candidateId(index));
    draft.account.used(CANDIDATES);
    for (const [id, score] of validation) {
      if (leaked.get(index)?.has(id)) {
        draft.account.leftOut(VALIDATION_SCORES, "taken from training by the cache");
      } else {
        outcomes.push({ task: taskIn(draft, "val", id), score });
        accountForScore(draft, VALIDATION_SCORES, score);
      }
    }
  }
}

function accountForScore(draft: GepaDraft, kind: string, score: number): void {
  if (Number.isNaN(score)) {
    draft.account.leftOut(kind, "missing or not finite");
    draft.unscored++;
  } else {
    draft.account.used(kind);
  }
}

function addProposal(draft: GepaDraft, proposal: Proposal): void {
  const { history, matches, builder, account } = draft;
  const { step } = proposal;
  const index = matches.get(proposal);
  const accepted = index !== undefined;
  const { parents } = accepted ? history.candidates.get(index)! : proposal;
  // A rejected merge may not name its parents, and then has no place in the lineage.
  if (parents.length === 0) {
    account.leftOut(PROPOSALS, "whose parents the log lacks");
    return;
  }

  const { parent, otherParent } = parentIds(parents);
  const child = accepted ? candidateId(index) : rejectedChildId(proposal);
  const showings = showingsOf(draft, proposal);
  if (child === undefined) {
    account.leftOut(MINIBATCH_SCORES, "of attempts that made no child", scoreCount(proposal));
  } else {
    addMinibatchScores(draft, child, showings, parent, "before");
    addMinibatchScores(draft, child, showings, child, "after");
  }
  const shown = tasksOf(showings);
  account.used(PROPOSALS);
  builder.revisions.push({
    step,
    parent,
    otherParent,
    child,
    viable: accepted,
    kept: accepted,
    targets: tasksOf(showings.filter(({ failed }) => failed)),
    shown: shown.length > 0 ? shown : undefined,
    probe: proposal.probe?.map(({ id, ...scores }) => ({
      task: taskIn(draft, "train", id),
      ...scores,
    })),
  });
}

/**
 * A minibatch may hold a task twice, and the parent may fail it just once. The editor saw that
 * failure, so failures go first: a task counts by its first scores.
 */
function showingsOf(draft: GepaDraft, { shown, before, after }: Proposal): Showing[] {
  const showings = shown.map((id, i) => ({
    task: taskIn(draft, "train", id),
    before: before?.[i],
    after: after?.[i],
    failed: fails(before?.[i], draft.options),
  }));
  return showings.sort((a, b) => Number(b.failed) - Number(a.failed));
}

function tasksOf(showings: readonly Showing[]): number[] {
  return [...new Set(showings.map(({ task }) => task))];
}

function fails(score: number | undefined, { passAt, lowerIsBetter }: ReadingOptions): boolean {
  if (score === undefined || Number.isNaN(score)) return false;
  return lowerIsBetter ? !reaches(passAt, score) : !reaches(score, passAt);
}

/** Adds an agent's scores on the minibatch that screened `child`. A task may be in it twice. */
function addMinibatchScores(
  draft: GepaDraft,
  child: string,
  showings: readonly Showing[],
  agent: string,
  side: "before" | "after",
): void {
  const { builder } = draft;
  const timesSeen = new Map<number, number>();
  for (const { task, [side]: score } of showings) {
    if (score === undefined) continue;
    accountForScore(draft, MINIBATCH_SCORES, score);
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

/** Undefined if the proposal made no child. */
function rejectedChildId({ step, position, after }: Proposal): string | undefined {
  if (!after) return undefined;
  return proposalId(step, position);
}

function parentIds([first, second]: number[]): Pick<Revision, "parent" | "otherParent"> {
  return {
    parent: candidateId(first!),
    otherParent: second === undefined ? undefined : candidateId(second),
  };
}
