// Finds the children that score about nothing on tasks which their parent and siblings pass.
import { groupBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";
import { count, quote } from "../model/text.js";
import type { Grader } from "./grader.js";
import { CreditScale, type TaskMerits } from "./outage-credits.js";

/** A child has collapsed if it keeps no more than this share of its parent's credit. */
const COLLAPSED_SHARE = 0.1;

/** The chance, in a whole run, that luck alone may give a collapse which is reported. */
const FALSE_ALARM = 0.01;

/** Children differ in strength, so even a task that all the others pass is no sure thing. */
const HIGHEST_CHANCE = 0.6;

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

/** For each task, the credit of the parent and its sound children, and how many of them had it. */
type FamilyCredits = Map<number, { credit: number; agents: number }>;

export function warnOfOutages(grader: Grader, warn: Warn): void {
  for (const { child, tasks, merit, parentMerit } of findOutages(grader)) {
    const mean = (total: number): number =>
      Number(((grader.direction * total) / tasks).toPrecision(3));
    warn(
      "likely-outage",
      "These agents fail nearly all the tasks that their parents and siblings pass. An outage " +
        "during an evaluation does that, and so does an edit that breaks the agent: the scores " +
        "can't tell which, so read their logs. If it was an outage, evaluate them again, or " +
        "export the run, empty their scores in outcomes.csv and set viable to false in " +
        "revisions.csv.",
      `${quote(child)} averages ${mean(merit)} on ${count(tasks, "task")}, its parent ${mean(parentMerit)}`,
    );
  }
}

/** An agent is looked at once as a child and once as a parent, so the cost is linear in the outcomes. */
function findOutages(grader: Grader): Pairing[] {
  const scale = new CreditScale(grader);
  const made = grader.run.revisions.filter(({ child }) => child !== undefined);
  const parentMerits = new Float64Array(grader.run.tasks.length).fill(NaN);
  const outages: Pairing[] = [];
  for (const [parent, revisions] of groupBy(made, ({ parent }) => parent)) {
    const parentScores = scale.meritsOf(parent);
    parentScores.tasks.forEach((task, index) => (parentMerits[task] = parentScores.merits[index]!));
    const children = revisions.map(({ child }) => pair(child!, parentMerits, scale));
    for (const task of parentScores.tasks) parentMerits[task] = NaN;

    const collapsed = children.filter((child) => hasCollapsed(child, scale));
    if (collapsed.length === 0) continue;
    // An outage often hits several siblings, who must not excuse each other.
    const sound = children.filter((child) => !hasCollapsed(child, scale));
    const family = creditsOf(parentScores, sound, scale);
    for (const child of collapsed) {
      if (chanceOfCollapse(child, family) * made.length <= FALSE_ALARM) outages.push(child);
    }
  }
  return outages;
}

/** `parentMerits` is by task, and NaN where the parent was not evaluated. */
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
