// Finds the children that score about nothing on tasks which their parent and siblings pass.
import { groupBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";
import { count, listOf, quote } from "../model/text.js";
import type { Grader } from "./grader.js";
import { CreditScale, type TaskMerits } from "./outage-credits.js";

/** A child has collapsed if it keeps no more than this share of its parent's credit. */
const COLLAPSED_SHARE = 0.1;

/** In a whole run, luck gives a collapse that is reported with no more than about this chance. */
const FALSE_ALARM = 0.01;

/** Children differ in strength, so even a task that all the others pass is no sure thing. */
const HIGHEST_CHANCE = 0.8;

const FEW_AGENTS = 3;
const MOST_NAMES = 10;

/** A child and its parent, summed over the tasks that were evaluated on both. */
interface Pairing {
  child: string;
  scores: TaskMerits;
  tasks: number;
  credit: number;
  parentCredit: number;
  merit: number;
  parentMerit: number;
}

export interface Outage extends Pick<Pairing, "child" | "tasks" | "merit" | "parentMerit"> {
  /** Whom it was compared with: its parent, or the nearest ancestor that the outage spared. */
  ancestor: string;
}

interface Search {
  scale: CreditScale;
  childrenOf: (agent: string) => string[];
  /** A collapse that luck gives more often than this is not reported. */
  mostChance: number;
  /** By task. It holds one parent's merits at a time, and NaN elsewhere. */
  parentMerits: Float64Array;
  found: Map<string, Outage>;
}

/** For each task, the credit of the parent and its sound children, and how many of them had it. */
type FamilyCredits = Map<number, { credit: number; agents: number }>;

export function warnOfOutages(grader: Grader, warn: Warn): void {
  const outages = findOutages(grader);
  const details = outages.map((outage) => describe(outage, grader.direction));
  // A message shows only the first few details, so where there are more it opens with the names.
  if (outages.length > FEW_AGENTS) {
    const names = outages.map(({ child }) => quote(child));
    details.unshift(`${count(names.length, "agent")}: ${listOf(names, MOST_NAMES)}`);
  }
  for (const detail of details) {
    warn(
      "likely-outage",
      "These agents fail nearly all the tasks that their parents and siblings pass. An outage " +
        "during an evaluation does that, and so does an edit that breaks the agent. The scores " +
        "can't tell which, so read those agents' logs. If it was an outage, evaluate them again; " +
        "or export the run, empty their scores in outcomes.csv, and set their viable to false in " +
        "revisions.csv.",
      detail,
    );
  }
}

/** An agent is paired at most twice, and is a parent once, so the cost is linear in the outcomes. */
export function findOutages(grader: Grader): Outage[] {
  const { revisions, tasks } = grader.run;
  // A child that isn't viable is known not to work, and net change leaves it out.
  const made = revisions.filter(({ child, viable }) => child !== undefined && viable);
  const byParent = groupBy(made, ({ parent }) => parent);
  const search: Search = {
    scale: new CreditScale(grader),
    childrenOf: (agent) => (byParent.get(agent) ?? []).map(({ child }) => child!),
    mostChance: FALSE_ALARM / made.length,
    parentMerits: new Float64Array(tasks.length).fill(NaN),
    found: new Map(),
  };
  for (const parent of byParent.keys()) searchFamily(parent, search);
  return made.flatMap(({ child }) => search.found.get(child!) ?? []);
}

function searchFamily(parent: string, search: Search): void {
  const { scale, childrenOf, parentMerits, found } = search;
  const parentScores = scale.meritsOf(parent);
  for (let index = 0; index < parentScores.tasks.length; index++) {
    parentMerits[parentScores.tasks[index]!] = parentScores.merits[index]!;
  }
  const pairings = childrenOf(parent).map((child) => pair(child, parentMerits, scale));
  // An outage often hits several siblings, who must not excuse each other.
  const sound = pairings.filter((pairing) => !hasCollapsed(pairing, scale));
  let family: FamilyCredits | undefined;
  for (const pairing of pairings) {
    if (found.has(pairing.child) || !hasCollapsed(pairing, scale)) continue;
    family ??= creditsOf(parentScores, sound, scale);
    if (chanceOfCollapse(pairing, family) > search.mostChance) continue;
    const { child, tasks, merit, parentMerit } = pairing;
    found.set(child, { child, ancestor: parent, tasks, merit, parentMerit });
    // An outage may outlast a generation, so this agent's children join the same comparison.
    for (const next of childrenOf(child)) pairings.push(pair(next, parentMerits, scale));
  }
  for (const task of parentScores.tasks) parentMerits[task] = NaN;
}

function describe(
  { child, ancestor, tasks, merit, parentMerit }: Outage,
  direction: number,
): string {
  const mean = (total: number): number => Number(((direction * total) / tasks).toPrecision(3));
  return (
    `${quote(child)} averages ${mean(merit)} on ${count(tasks, "task")} ` +
    `where ${quote(ancestor)} averages ${mean(parentMerit)}`
  );
}

function pair(child: string, parentMerits: Float64Array, scale: CreditScale): Pairing {
  const scores = scale.meritsOf(child);
  const pairing = { child, scores, tasks: 0, credit: 0, parentCredit: 0, merit: 0, parentMerit: 0 };
  for (let index = 0; index < scores.tasks.length; index++) {
    const task = scores.tasks[index]!;
    const parentMerit = parentMerits[task]!;
    if (Number.isNaN(parentMerit)) continue;
    const merit = scores.merits[index]!;
    pairing.tasks++;
    pairing.merit += merit;
    pairing.parentMerit += parentMerit;
    pairing.credit += scale.creditOf(task, merit);
    pairing.parentCredit += scale.creditOf(task, parentMerit);
  }
  return pairing;
}

function hasCollapsed(pairing: Pairing, { floor }: CreditScale): boolean {
  const { credit, parentCredit, merit, parentMerit } = pairing;
  // An unbounded cost has no true worst, and some agent is always the dearest, so it must double too.
  if (floor < -1 && merit > 2 * parentMerit) return false;
  return parentCredit > 0 && credit <= COLLAPSED_SHARE * parentCredit;
}

function creditsOf(
  parent: TaskMerits,
  sound: readonly Pairing[],
  scale: CreditScale,
): FamilyCredits {
  const family: FamilyCredits = new Map();
  for (const task of parent.tasks) family.set(task, { credit: 0, agents: 0 });
  for (const { tasks, merits } of [parent, ...sound.map(({ scores }) => scores)]) {
    for (let index = 0; index < tasks.length; index++) {
      const totals = family.get(tasks[index]!);
      if (!totals) continue;
      totals.credit += scale.creditOf(tasks[index]!, merits[index]!);
      totals.agents++;
    }
  }
  return family;
}

/**
 * Bounds the chance of so little credit, were the child like the rest of its family. Its chance on
 * a task is then the family's share of passes there, with itself counted as a failure. The bound is
 * Chernoff's, which is exact for a child with no credit at all.
 */
function chanceOfCollapse({ scores, credit }: Pairing, family: FamilyCredits): number {
  const chances: number[] = [];
  let expected = 0;
  for (const task of scores.tasks) {
    const totals = family.get(task);
    if (!totals) continue;
    const chance = Math.min(HIGHEST_CHANCE, totals.credit / (totals.agents + 1));
    chances.push(chance);
    expected += chance;
  }
  if (credit >= expected) return 1;
  const tilt = credit / expected;
  let logBound = credit > 0 ? -credit * Math.log(tilt) : 0;
  for (const chance of chances) logBound += Math.log1p(-chance * (1 - tilt));
  return Math.exp(logBound);
}
