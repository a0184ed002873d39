// The counts whose sum the exact test takes: one for each draw of targets.
import { comparePositions } from "../../model/run.js";
import { weightedCounts } from "../../stats/discrete.js";
import type { Trial } from "../../stats/e-process.js";
import { redrawOf, sharedRedraws } from "../shared/redraws.js";
import type { RevisionTable } from "../shared/revision-tables.js";
import { nullOf } from "./revision-null.js";

/** Eligible revisions, in the order of their runs, with those that shared a draw together. */
export type Draws = readonly (readonly RevisionTable[])[];

/**
 * Evidence is looked at only where the order is known: not between revisions that have the same
 * step and no id, and over several runs or shared draws only at the end.
 */
export function trialsOf(draws: Draws): Trial[] {
  const inOrder = draws.every((draw) => draw.length === 1 && draw[0]!.run === draws[0]![0]!.run);
  return draws.map((draw, index) => {
    const next = draws[index + 1];
    const look = !next || (inOrder && comparePositions(draw[0]!, next[0]!) !== 0);
    return { ...countOf(draw), look };
  });
}

function countOf(draw: readonly RevisionTable[]): Omit<Trial, "look"> {
  if (draw.length === 1) {
    const { counts } = draw[0]!;
    return { observed: counts.targetsRepaired, null: nullOf(counts) };
  }
  // Each failure could have been the draw's target, and counts the children that passed it.
  const passCounts = sharedRedraws(
    draw.map(({ origin }) =>
      origin!.members().map((member) => redrawOf(member, Number(member.repaired), origin!)),
    ),
  );
  const observed = passCounts.find(({ target }) => target)!.value;
  return { observed, null: weightedCounts(passCounts) };
}
