// How many of its targets a revision would repair, if its repairs ignored which failures were drawn.
import type { RevisionCounts } from "../../model/counts.js";
import { bernoulli, hypergeometric, type Discrete } from "../../stats/discrete.js";
import { sum } from "../../stats/libraries.js";
import { givenMore } from "../../stats/screened.js";

/** Why revisions whose nulls each have one value give no odds ratio. */
export const UNINFORMATIVE = "No child could have repaired more or fewer of its targets.";

export function nullOf(table: RevisionCounts): Discrete {
  const { targets, targetsRepaired, others, othersRepaired } = table;
  const { passes, passesBroken, passesShown } = table;
  if (passes === undefined) return unscreenedNullOf(table);
  // The child was accepted because it repaired more of the tasks shown than it broke.
  return givenMore(
    [targets + others, targetsRepaired + othersRepaired, targets],
    [passes, passesBroken!, passesShown!],
  );
}

export function unscreenedNullOf(table: RevisionCounts): Discrete {
  const { targets, targetsRepaired, others, othersRepaired } = table;
  if (targets === 1) return bernoulli(shareRepaired(table));
  return hypergeometric(targets + others, targetsRepaired + othersRepaired, targets);
}

/** The weighted share of the analysis set that was repaired, the targets included. */
function shareRepaired(table: RevisionCounts): number {
  const { targets, targetsRepaired, others, othersRepaired, targetWeight = 1 } = table;
  return (targetWeight * targetsRepaired + othersRepaired) / (targetWeight * targets + others);
}

export function unscreenedExpectation(tables: readonly RevisionCounts[]): number {
  return sum(tables.map((table) => table.targets * shareRepaired(table)));
}
