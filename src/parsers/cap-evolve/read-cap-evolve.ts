import type { Source } from "../../io/source.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun, Task } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { SkippedParts } from "../skipped-parts.js";
import { RunFiles } from "./run-files.js";
import { SEED } from "./run-history.js";
import { readRunLog, type RunLog } from "./run-log.js";
import type { CapEvolveSite } from "./run-sites.js";
import type { Trial } from "./trials.js";

/** Some logs give a mean to four places. */
const ROUNDING = 1e-4;

const COLLAPSED_SHARE = 0.1;

const VALIDATION = { split: "validation" };
const TEST = { split: "test", afterRun: true };

export async function readCapEvolve(
  sites: readonly CapEvolveSite[],
  source: Source,
  context: ReadContext,
): Promise<FullRun[]> {
  const skipped = new SkippedParts();
  const runs: FullRun[] = [];
  for (const site of sites) {
    const run = await skipped.attempt(context, (inner) => readRun(site, source, inner));
    if (run) runs.push(run);
  }
  skipped.report(runs.length > 0, context.warn);
  return runs;
}

async function readRun(
  site: CapEvolveSite,
  source: Source,
  context: ReadContext,
): Promise<FullRun> {
  const files = new RunFiles(site, source, context.warn);
  const { place } = files;
  const account = openAccount(context, place);
  const log = await readRunLog(files, account);
  checkAgentsRecorded(log, place);
  const warn: Warn = (code, message, detail) =>
    context.warn(code, message, detail ? `${place} (${detail})` : place);
  if (!log.finished) warnOfUnfinished(warn);

  const builder = new RunBuilder(place);
  const scored = log.candidates.filter(({ val }) => val !== undefined);
  const hasTasks = (scored.length > 0 ? scored : [{ id: SEED }]).some(({ id }) =>
    log.validation.has(id),
  );
  if (hasTasks) addTasks(builder, log, account, warn);
  else addMeans(builder, log, warn);
  addRevisions(builder, log, hasTasks);
  account.used("candidates", log.candidates.length);

  const hasCosts = log.spent > 0;
  if (hasCosts) {
    builder.agent(SEED).spent = log.seedSpent;
    for (const { id, spent } of log.candidates) builder.agent(id).spent = spent;
  }
  const hasTargets = builder.revisions.some(({ targets }) => targets.length > 0);
  return builder.build(
    {
      name: site.name,
      format: "cap-evolve",
      draw: hasTargets ? "not-random" : "none",
      simulated: false,
      repeatsOrdered: true,
      parentRule: log.candidates.some(({ loop }) => loop === "gepa") ? "pareto" : "best",
      parentsInferred: log.candidates.some(({ loop }) => loop === "agent") || undefined,
      scoresAveraged: [...log.validation.values()].flat().some(isMixedMean) || undefined,
      seed: SEED,
      best: log.best,
      metric: hasTasks ? undefined : "reward",
      scoredTasksShown: (!hasTasks && showsValidation(log)) || undefined,
      totalSpent: hasCosts ? log.spent : undefined,
      costUnit: hasCosts ? "dollars" : undefined,
    },
    (_, agent, task) => {
      const problem = `${quote(agent)} has one trial of the task ${quote(task)} twice.`;
      throw new InputError(place, problem, "Restore the run's files.");
    },
  );
}

/** Trials that all pass, or all fail, have a mean of 1 or 0. */
function isMixedMean({ number, reward }: Trial): boolean {
  return number === undefined && reward > 0 && reward < 1;
}

function checkAgentsRecorded(
  { seedVal, validation, candidates, best, test }: RunLog,
  place: string,
): void {
  if (seedVal === undefined && !validation.has(SEED)) {
    throw new InputError(
      place,
      "the seed was never scored, so the run died or has only just begun.",
      "Give a run that got past its baseline.",
    );
  }
  const known = new Set([SEED, ...candidates.map(({ id }) => id)]);
  const named = [
    ...candidates.flatMap((each) => [each.parent, each.otherParent]),
    best,
    ...test.keys(),
  ];
  const missing = named.find((id) => id !== undefined && !known.has(id));
  if (missing === undefined) return;
  throw new InputError(
    place,
    `${quote(missing)} is named as a parent or as the best, but the run has no record of it.`,
    "Restore the run's events. If it is live, try again.",
  );
}

function addTasks(builder: RunBuilder, log: RunLog, account: LogAccount, warn: Warn): void {
  const stated = new Map(log.candidates.map(({ id, val }) => [id, val])).set(SEED, log.seedVal);
  for (const [agent, trials] of log.validation) {
    // A candidate with no mean was cut short or disqualified, whatever trials it left.
    if (agent !== SEED && stated.get(agent) === undefined) continue;
    addTrials(builder, agent, trials, VALIDATION);
    // Versions differ on whether an errored trial is in the mean.
    if (trials.some(({ reward }) => Number.isNaN(reward))) continue;
    account.reconcile(`the mean of ${agent}`, stated.get(agent), meanOf(trials), ROUNDING);
  }
  const lacking = [...stated].filter(([id, val]) => val !== undefined && !log.validation.has(id));
  if (lacking.length > 0) {
    warn(
      "unreadable-agent",
      "Some candidates have a mean but no scores by task, and count as not scored. Restore rollouts/val.",
      listOf(
        lacking.map(([id]) => quote(id)),
        3,
      ),
    );
  }
  for (const [agent, trials] of heldOutTrials(log, warn)) addTrials(builder, agent, trials, TEST);
}

function addTrials(
  builder: RunBuilder,
  agent: string,
  trials: readonly Trial[],
  description: Omit<Task, "id">,
): void {
  const hasRepeats = trials.some(({ number }) => number);
  for (const { task: id, number, reward, errored } of trials) {
    const task = builder.task(id);
    Object.assign(builder.tasks[task]!, description);
    builder.agent(agent).outcomes.push({
      task,
      score: reward,
      repeat: builder.label(hasRepeats ? String(number! + 1) : undefined),
      mode: builder.label(errored ? ERROR_MODE : undefined),
    });
  }
}

/** Without rollouts or an export, the events still give each candidate's mean. */
function addMeans(builder: RunBuilder, log: RunLog, warn: Warn): void {
  const means = new Map([[SEED, log.seedVal ?? meanOf(log.validation.get(SEED)!)]]);
  for (const { id, val } of log.candidates) if (val !== undefined) means.set(id, val);
  for (const [id, mean] of means) builder.score(id, mean);
  warnOfCollapses(log, means, warn);
  if (showsValidation(log)) {
    warn(
      "scored-tasks-shown",
      "The editor was given the traces of all validation tasks, so a gain in their mean may be " +
        "memorised, whatever the noise. Only the test set can show a gain on other tasks.",
    );
  }
  for (const [agent, trials] of heldOutTrials(log, warn)) {
    const mean = meanOf(trials);
    if (!Number.isNaN(mean)) builder.score(agent, mean, TEST);
  }
}

function showsValidation({ candidates }: RunLog): boolean {
  return candidates.some(({ loop }) => loop !== "gepa");
}

/** The engine's search for outages needs scores by task. A mean reward still shows a collapse. */
function warnOfCollapses(log: RunLog, means: ReadonlyMap<string, number>, warn: Warn): void {
  const collapsed = log.candidates.filter(({ parent, val = NaN }) => {
    const before = means.get(parent) ?? 0;
    return before > 0 && val <= COLLAPSED_SHARE * before;
  });
  if (collapsed.length === 0) return;
  warn(
    "likely-outage",
    "These candidates keep at most a tenth of their parent's mean. An outage during an evaluation " +
      "does that, and so may an edit that breaks the agent, or luck on few tasks. Read their logs, " +
      "and if it was an outage, evaluate them again.",
    listOf(collapsed.map(({ id }) => quote(id))),
  );
}

/** The mean over tasks of each one's mean over the trials that were measured. */
function meanOf(trials: readonly Trial[]): number {
  const measured = trials.filter(({ reward }) => !Number.isNaN(reward));
  const byTask = [...groupBy(measured, ({ task }) => task).values()];
  return sumBy(byTask, (some) => sumBy(some, ({ reward }) => reward) / some.length) / byTask.length;
}

/** A run may be set up to test on its own validation tasks, and those are not held out. */
function heldOutTrials({ test, usedTasks }: RunLog, warn: Warn): [string, Trial[]][] {
  const tested = distinct([...test.values()].flat().map(({ task }) => task));
  const used = tested.filter((task) => usedTasks.has(task));
  if (used.length > 0) {
    warn(
      "held-out-used",
      "Some test tasks are also the run's validation or training tasks, so their test scores were " +
        "left out. Give cap-evolve a test split that shares no task with the others.",
      `${used.length} of ${count(tested.length, "task")}`,
    );
  }
  return [...test].map(([agent, trials]) => [
    agent,
    trials.filter(({ task }) => !usedTasks.has(task)),
  ]);
}

function addRevisions(builder: RunBuilder, log: RunLog, hasTasks: boolean): void {
  const tasksOf = (ids: readonly string[]): number[] =>
    hasTasks ? distinct(ids).map((id) => builder.task(id)) : [];
  for (const [index, { id, parent, otherParent, accepted, loop }] of log.candidates.entries()) {
    const targets = log.targets.get(id) ?? [];
    // The editor is handed the traces of all validation tasks, and only pointed at the targets.
    const traced = loop === "gepa" ? [] : (log.validation.get(parent) ?? []);
    const shown = tasksOf([...targets, ...traced.map(({ task }) => task)]);
    builder.revisions.push({
      step: index + 1,
      parent,
      otherParent,
      child: id,
      targets: tasksOf(targets),
      shown: shown.length > 0 ? shown : undefined,
      viable: builder.agent(id).outcomes.size > 0,
      kept: accepted,
    });
  }
}

function warnOfUnfinished(warn: Warn): void {
  warn(
    "log-unfinished",
    "The run has no final test, so it is live or was stopped. It was read up to its last judged " +
      "candidate. If it is live, analyse it again when it has ended.",
  );
}
