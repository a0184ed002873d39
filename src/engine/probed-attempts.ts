// Where a run has the probe's scores, its targets are compared with the probe's controls.
import { RunBuilder } from "../model/run-builder.js";
import type { FullRun, ProbeScore, Revision } from "../model/run.js";
import { hypergeometric } from "../stats/discrete.js";
import { upperTail } from "../stats/exact-test.js";
import type { AttemptRecord, ClassifiedRun } from "./attempts.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import { subjectOf, type Subject } from "./subject.js";
import { targetedRunOf } from "./targeted.js";
import { classifyUnscreened } from "./unscreened-attempts.js";

/** As for the other checks of a design, which withdraw a verdict. */
const CHECK_LEVEL = 0.01;

/** The probe has one score a task, which can't stand for a named scoring. */
export function usesProbe({ grader, draw, rules }: Subject): boolean {
  if (!grader || rules.scoring !== undefined || draw === "none" || draw === "not-random")
    return false;
  return grader.run.revisions.some(({ probe }) => probe);
}

export function classifyProbed(
  subject: Subject,
  selects: Selector,
): Omit<ClassifiedRun, "complete" | "ordered" | "reevaluated"> {
  const grader = subject.grader!;
  const { run } = grader;
  const probed = subjectOf(probeRunOf(grader), grader.rules);
  const logged = new Map(
    probed.grader!.run.revisions.map((each, at) => [each, run.revisions[at]!]),
  );
  const selectsLogged: Selector = (_run, revision) => selects(run, logged.get(revision!));
  const classification = classifyUnscreened(probed, selectsLogged);
  for (const [index, attempt] of classification.attempts.entries()) {
    restore(attempt, run.revisions[index]!);
  }
  return {
    ...targetedRunOf(probed, selectsLogged),
    ...classification,
    probed: true,
    probeDraws: drawKeysOf(run, selects),
    allChildren: grader.rules.allChildren || logsRejections(run),
    flaw: flawOf(grader),
  };
}

/** The run's revisions with the probe's scores alone. Each scoring of a parent is an agent of its own. */
function probeRunOf(grader: Grader): FullRun {
  const { name, format, simulated, tasks, revisions } = grader.run;
  const builder = new RunBuilder();
  const taskOf = (task: number): number => {
    const index = builder.task(tasks[task]!.id);
    // One draw gave all of a proposal's tasks, so no split may part them.
    builder.tasks[index] = { ...tasks[task]!, split: undefined };
    return index;
  };
  for (const [index, revision] of revisions.entries()) {
    const { parent, child, goal, viable, kept, probe } = revision;
    const shown = revision.shown ?? revision.targets;
    const failures = probe?.filter((score) => isFailure(score, grader)).map(({ task }) => task);
    const targets = failures?.filter((task) => shown.includes(task)) ?? revision.targets;
    const scoredParent = probe ? `${parent} before ${child}` : `${parent} unscored`;
    for (const { task, before, after } of probe ?? []) {
      builder.agent(scoredParent).outcomes.push({ task: taskOf(task), score: before });
      builder.agent(child!).outcomes.push({ task: taskOf(task), score: after });
    }
    builder.revisions.push({
      // This keeps the revisions in the run's order.
      step: index,
      parent: scoredParent,
      child,
      goal,
      viable,
      kept,
      targets: targets.map(taskOf),
      shown: shown.map(taskOf),
    });
  }
  return builder.build({ name, format, simulated, draw: "random", repeatsOrdered: true });
}

function drawKeysOf(run: FullRun, selects: Selector): string[] {
  const probed = run.revisions.filter((revision) => revision.probe && selects(run, revision));
  return probed.map(({ step, probe, targets, shown = targets }) => {
    const drawn = probe!.map(({ task }) => [run.tasks[task]!.id, shown.includes(task)]);
    return JSON.stringify([step, drawn]);
  });
}

/** Names the attempt as the run does. */
function restore(attempt: AttemptRecord, { step, parent, child, probe }: Revision): void {
  Object.assign(attempt, { step, parent });
  if (attempt.excluded === "childNotEvaluated" && child !== undefined && !probe) {
    attempt.excluded = "notProbed";
  }
}

function isFailure({ before }: ProbeScore, grader: Grader): boolean {
  return !Number.isNaN(before) && !grader.passes(before);
}

function isProposal({ child, targets }: Revision): boolean {
  return child !== undefined && targets.length > 0;
}

function wasRejected({ kept, viable }: Revision): boolean {
  return !(kept ?? viable);
}

/** GEPA logs every proposal, so a run of it without a rejected one had none. */
function logsRejections({ format, revisions }: FullRun): boolean {
  return format === "gepa" || revisions.filter(isProposal).some(wasRejected);
}

function flawOf(grader: Grader): string | undefined {
  if (favoursAccepted(grader.run)) return "probe-after-screen";
  return skipsFailures(grader) ? "probe-threshold" : undefined;
}

/** Only the stretch in which the probe ran counts, since fewer children are accepted as a run goes on. */
function favoursAccepted({ revisions }: FullRun): boolean {
  const all = revisions.filter(isProposal);
  const isProbed = ({ probe }: Revision): boolean => probe !== undefined;
  const stretch = all.slice(all.findIndex(isProbed), all.findLastIndex(isProbed) + 1);
  const probed = stretch.filter(isProbed);
  const acceptedIn = (some: Revision[]): number => some.filter((each) => !wasRejected(each)).length;
  if (probed.length === stretch.length) return false;
  if (acceptedIn(probed) === probed.length && acceptedIn(stretch) < stretch.length) return true;
  const byChance = hypergeometric(stretch.length, acceptedIn(stretch), probed.length);
  return upperTail([byChance], acceptedIn(probed)) <= CHECK_LEVEL;
}

/** Whether the child was spared the controls above some score, which this analysis takes for failures. */
function skipsFailures(grader: Grader): boolean {
  const highest = { scored: -Infinity, skipped: -Infinity };
  for (const { probe = [], targets, shown = targets } of grader.run.revisions) {
    for (const score of probe) {
      if (shown.includes(score.task) || !isFailure(score, grader)) continue;
      const side = Number.isNaN(score.after) ? "skipped" : "scored";
      highest[side] = Math.max(highest[side], grader.direction * score.before);
    }
  }
  return highest.skipped > highest.scored;
}
