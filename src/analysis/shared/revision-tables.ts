// The eligible revisions of some runs, as the tests of targets take them.
import { isEligible, type ClassifiedRun, type Origin } from "../../engine/attempts.js";
import { countsOf, type AnalysisSet, type Member } from "../../engine/eligibility.js";
import { groupBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Position, Revision } from "../../model/run.js";

export interface RevisionTable extends Position {
  run: string;
  parent?: string;
  viable?: boolean;
  counts: RevisionCounts;
  /** Absent for counts, and for a table made from minibatches. */
  origin?: Origin;
}

export function tablesOf({ attempts, origins }: ClassifiedRun): RevisionTable[] {
  return attempts.filter(isEligible).map((attempt) => {
    const { run, step, child, parent, viable, counts } = attempt;
    return { run, step, child, parent, viable, counts, origin: origins?.get(attempt) };
  });
}

/** Gives the class of a failure, such as its cause or its category, if it has one. */
export type ClassOf = (member: Member, origin: Origin) => string | undefined;

/** A table for each class that a revision has both a target and another failure of. */
export function withinClasses(
  tables: readonly RevisionTable[],
  classOf: ClassOf,
): (RevisionTable & { name: string })[] {
  return tables.flatMap((table) => {
    const { origin } = table;
    if (!origin) return [];
    const classes = groupBy(origin.members(), (member) => classOf(member, origin));
    return [...classes].flatMap(([name, members]) => {
      if (name === undefined || !hasBothSides(members)) return [];
      return {
        ...table,
        name,
        counts: countsOf(members),
        origin: narrowed(origin, members, classOf),
      };
    });
  });
}

function hasBothSides(members: AnalysisSet): boolean {
  return members.some(({ target }) => target) && members.some(({ target }) => !target);
}

function narrowed(origin: Origin, within: AnalysisSet, classOf: ClassOf): Origin {
  const name = classOf(within[0]!, origin);
  const members = (): AnalysisSet =>
    origin.members().filter((member) => classOf(member, origin) === name);
  const targets = within.filter(({ target }) => target).map(({ task }) => task);
  return { ...origin, targets, members };
}

/** The independent units: the revisions that shared a draw are one, and any other stands alone. */
export function byDraw<Item extends { origin?: Origin }>(
  items: readonly Item[],
  drawNumbers: ReadonlyMap<Revision, number>,
): Item[][] {
  const unitOf = (item: Item): number | Item =>
    (item.origin && drawNumbers.get(item.origin.revision)) ?? item;
  return [...groupBy(items, unitOf).values()];
}

/** How many draws these revisions had. Undefined where each had its own. */
export function sharingIn(
  draws: readonly (readonly unknown[])[],
): { draws: number; revisions: number } | undefined {
  const revisions = draws.flat().length;
  return draws.length < revisions ? { draws: draws.length, revisions } : undefined;
}
