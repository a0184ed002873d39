// How an agent came to be in its run, as far as that bears on its scores.
import { hasNearlyAll, scoredTasks, seedAndBestOf } from "../../engine/seed-and-best.js";
import { parentsOf } from "../../model/lineage.js";
import type { FullRun, Revision } from "../../model/run.js";
import { reaches } from "../../model/scores.js";
import { mean } from "../../stats/libraries.js";
import { hasUnscoredLosers, mayOmitLosers } from "../net-change/missing-losers.js";
import { parentChoiceOf } from "../net-change/parent-choice.js";
import type { ScoredSubject, SplitRun } from "./aligned-scores.js";

/** The attempts that made an agent and its ancestors, its own first. */
export function ancestryOf({ revisions }: FullRun, agent: string): Revision[] {
  const makers = new Map(revisions.map((revision) => [revision.child, revision]));
  const agents = new Set([agent]);
  // A set's loop also visits what is added to it meanwhile.
  for (const id of agents) {
    for (const parent of parentsOf(makers.get(id) ?? {})) agents.add(parent);
  }
  return [...agents].flatMap((id) => makers.get(id) ?? []);
}

/** The ids of the tasks that the editor was shown on the way to an agent. */
export function shownOnTheWay(run: FullRun, agent: string): Set<string> {
  // Where the two sets of tasks differ, a task shown is not the evaluated one of the same id.
  if (run.sameTasks === false) return new Set();
  const shown = ancestryOf(run, agent).flatMap(({ targets, shown = targets }) => shown);
  return new Set(shown.map((task) => run.tasks[task]!.id));
}

/**
 * How an agent's scores helped to choose it, as the end of a sentence, if they did. A starting agent
 * was not chosen, unless it is asked for as the best.
 */
export function howChosen(loop: ScoredSubject, agent: string, asBest: boolean): string | undefined {
  const ancestry = ancestryOf(loop.run, agent);
  if (ancestry.length === 0 && !asBest) return undefined;
  const root = ancestry.at(-1)?.parent ?? agent;
  // The test is two-sided, which allows for choosing between a parent and its one child.
  const hasRivals = loop.run.revisions.filter(({ child }) => child !== undefined).length > 1;
  if (hasRivals && (asBest || tiesWithBest(loop, agent, root))) return "is the best of its run";
  return choosesByScore(loop, root) ? "comes of a loop that chose agents by score" : undefined;
}

/**
 * How many agents a user could have picked in this one's place, by their scores on these tasks. The
 * best as its loop saw it is fixed before the user looks. A seed's only rivals are other seeds.
 */
export function candidatesFor({ whole, loop }: SplitRun, agent: string, ids: string[]): number {
  const { agents, revisions, tasks } = whole.run;
  const children = new Set(revisions.map(({ child }) => child));
  const found = seedAndBestOf(loop);
  if (children.has(agent) && "best" in found && found.best === agent) return 1;
  const compared = new Set(ids);
  const positions = [...tasks.keys()].filter((task) => compared.has(tasks[task]!.id));
  const isRival = (id: string): boolean =>
    children.has(id) === children.has(agent) &&
    hasNearlyAll(whole.scorebook.meritsOf(id), positions);
  return [...agents.keys()].filter(isRival).length;
}

function tiesWithBest(loop: ScoredSubject, agent: string, seed: string): boolean {
  const found = seedAndBestOf({ ...loop, run: { ...loop.run, seed } });
  if ("reason" in found) return false;
  const meanMerit = (id: string): number => {
    const merits = [...loop.scorebook.meritsOf(id)].filter((merit) => !Number.isNaN(merit));
    return merits.length > 0 ? mean(merits) : NaN;
  };
  return found.best === agent || reaches(meanMerit(agent), meanMerit(found.best));
}

function choosesByScore({ run, draw, grader, scorebook }: ScoredSubject, seed: string): boolean {
  const brood = { grader, scorebook, births: [], repeatable: false };
  const seedTasks = scoredTasks(scorebook, seed);
  const wasStoppedEarly = ({ child }: Revision): boolean =>
    child !== undefined &&
    grader.wasEvaluated(child) &&
    !hasNearlyAll(scorebook.meritsOf(child), seedTasks);
  return (
    draw === "screened" ||
    ["by-score", "gentle"].includes(parentChoiceOf(grader)) ||
    run.revisions.some((revision) => revision.kept === false || wasStoppedEarly(revision)) ||
    hasUnscoredLosers(brood, undefined) ||
    mayOmitLosers([brood], undefined)
  );
}
