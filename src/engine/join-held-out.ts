// Makes the held-out scores that were given beside a run part of it, as tasks of a split of their own.
import { distinct, groupBy } from "../model/collections.js";
import {
  HELD_OUT_PREFIX,
  type HeldOutScore,
  type HeldOutScores,
  type ScoredAgent,
} from "../model/held-out-scores.js";
import { withOutcomes, type AddedOutcome } from "../model/added-outcomes.js";
import { wholeEvaluationId } from "../model/one-score.js";
import { InputError, type Warn } from "../model/problems.js";
import type { FullRun, Task } from "../model/run.js";
import { compareText, listOf, quote } from "../model/text.js";
import { scoringsOf } from "./scorings.js";
import { seedAndBestOf, tiedWithBest } from "./seed-and-best.js";
import { splitsOf } from "./splits.js";
import type { Subject } from "./subject.js";

/** The second serves where the run has a test split of its own. */
const SPLIT_NAMES = ["test", "held-out"];

export interface Joining {
  /** The run as its loop saw it. Grading may need a choice of scoring, so it is done only for a role. */
  asSeen: () => Subject;
  /** The scoring that the input chose. */
  scoring?: string;
  warn: Warn;
}

export function joinHeldOut(run: FullRun, given: HeldOutScores, joining: Joining): FullRun {
  const { place, agents } = given;
  const tasks = tasksOf(given, splitFor(run, place));
  const indexOf = new Map(tasks.map(({ id }, index) => [id, run.tasks.length + index]));
  const scoringOf = scoringFinder(run, place, joining.scoring);
  const added = new Map<string, AddedOutcome[]>();
  for (const [id, namings] of groupBy(agents, (agent) => idOf(agent, place, joining))) {
    if (namings.length > 1) warnOfNamesakes(id, namings, joining.warn);
    const outcomes = namings.flatMap(({ name, scores }) =>
      scores.map((score) => ({
        task: given.whole ? run.tasks.length : indexOf.get(HELD_OUT_PREFIX + score.task)!,
        score: score.score,
        scoring: scoringOf(score),
        mode: score.mode,
        repeat: namings.length > 1 ? `${name} ${score.repeat ?? ""}`.trim() : score.repeat,
      })),
    );
    added.set(id, outcomes);
  }
  return withOutcomes({ ...run, tasks: [...run.tasks, ...tasks] }, added);
}

function splitFor(run: FullRun, place: string): string {
  const taken = splitsOf(run);
  const split = SPLIT_NAMES.find((name) => !taken.includes(name));
  if (split !== undefined) return split;
  throw new InputError(
    place,
    `the run ${quote(run.name)} has splits of its own called ${listOf(SPLIT_NAMES.map(quote))}.`,
    "Rename one of them, so that these scores can have a split to themselves.",
  );
}

function tasksOf({ agents, whole }: HeldOutScores, split: string): Task[] {
  if (whole) return [{ id: wholeEvaluationId(split), whole, split, afterRun: true }];
  const tasks = new Map<string, Task>();
  for (const { task, category } of agents.flatMap(({ scores }) => scores)) {
    tasks.set(task, { id: HELD_OUT_PREFIX + task, category, split, afterRun: true });
  }
  return [...tasks.values()].sort((a, b) => compareText(a.id, b.id));
}

function idOf({ name, meaning }: ScoredAgent, place: string, { asSeen }: Joining): string {
  if ("id" in meaning) return meaning.id;
  const subject = asSeen();
  const chosen = seedAndBestOf(subject);
  if ("reason" in chosen) {
    throw new InputError(place, `${quote(name)} stands for no one agent.`, chosen.reason);
  }
  const tied = meaning.role === "best" ? tiedWithBest(subject, chosen) : [];
  if (tied.length === 0) return chosen[meaning.role];
  throw new InputError(
    place,
    `${quote(name)} could be any of ${listOf([chosen.best, ...tied].map(quote), 5)}, which tie in the run ${quote(subject.run.name)}.`,
    `Name the agent by its id. The gain is that of the earliest, ${quote(chosen.best)}.`,
  );
}

/** A score under a scoring that the run lacks would change which one the run is graded by. */
function scoringFinder(
  run: FullRun,
  place: string,
  chosen: string | undefined,
): (score: HeldOutScore) => string | undefined {
  const { names, hasUnnamed } = scoringsOf(run);
  const implied = chosen ?? (hasUnnamed || names.length > 1 ? undefined : names[0]);
  return ({ scoring = implied }) => {
    if (scoring === undefined ? hasUnnamed || names.length === 0 : names.includes(scoring)) {
      return scoring;
    }
    if (scoring === undefined) {
      throw new InputError(
        place,
        `the run ${quote(run.name)} has several scorings (${listOf(names)}), and these scores name none.`,
        "Give them a column scoring, or choose one with --scoring.",
      );
    }
    throw new InputError(
      place,
      `the run ${quote(run.name)} has no scoring ${quote(scoring)}.`,
      `Use the run's own scorings. If it is a harness's filter, choose it: --metric METRIC,${scoring}.`,
    );
  };
}

function warnOfNamesakes(id: string, namings: readonly ScoredAgent[], warn: Warn): void {
  const names = distinct(namings.map(({ name }) => quote(name)));
  warn(
    "held-out-same-agent",
    "Held-out scores were given under several names for one agent, and count as its repeats. If " +
      "you scored different agents, name each by its id.",
    `${names.join(" and ")} are ${quote(id)}`,
  );
}
