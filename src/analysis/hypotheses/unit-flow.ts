// What became of each arm's attempts on the way to a hypothesis's estimate.
import { groupBy, sumBy } from "../../model/collections.js";
import { hypergeometric, logMoment } from "../../stats/discrete.js";
import type { ListedUnit } from "../shared/paired-units.js";

/** The attempts of one term of a contrast. `planned` is the sum of the last four. */
export interface TermFlow {
  planned: number;
  /** Of those in the log. They count as their parent unchanged, unless the plan drops them. */
  notViable: number;
  /** Those that a unit lacks, though other units have them. */
  absent: number;
  /** In the log, but without a value. */
  unmeasured: number;
  /** With a value, but in a unit that was dropped for lack of another term. */
  unpaired: number;
  analysed: number;
}

export function flowOf(roster: readonly ListedUnit[], terms: number): TermFlow[] {
  const whole = roster.filter((unit) => unit.terms.every((term) => term.length > 0));
  return Array.from({ length: terms }, (_, term) => {
    const listed = roster.flatMap((unit) => unit.listed[term]!);
    const measured = sumBy(roster, (unit) => unit.terms[term]!.length);
    const analysed = sumBy(whole, (unit) => unit.terms[term]!.length);
    const planned = sumBy(plannedSizes(roster, term), (size) => size);
    return {
      planned,
      notViable: listed.filter(({ revision }) => !revision.viable).length,
      absent: planned - listed.length,
      unmeasured: listed.length - measured,
      unpaired: measured - analysed,
      analysed,
    };
  });
}

/** For each unit, the attempts that it should have in a term: as many as most units have, or else one. */
export function plannedSizes(roster: readonly ListedUnit[], term: number): number[] {
  const sizes = roster.map(({ listed }) => listed[term]!.length);
  const alike = [...groupBy(sizes, (size) => size).values()];
  const usual = alike.find((group) => group.length > sizes.length / 2)?.[0] ?? 1;
  return sizes.map((size) => Math.max(size, usual, 1));
}

/** Twice the smaller tail of Fisher's exact test. Undefined unless there are two arms, and a child that is not viable. */
export function viabilityPOf(flow: readonly TermFlow[]): number | undefined {
  const [first, second] = flow;
  if (!first || !second || flow.length > 2) return undefined;
  if (first.notViable + second.notViable === 0) return undefined;
  const firstListed = first.planned - first.absent;
  const listed = firstListed + second.planned - second.absent;
  const tables = hypergeometric(listed, first.notViable + second.notViable, firstListed);
  const below = logMoment(tables, 0, 0, first.notViable);
  const above = logMoment(tables, 0, first.notViable);
  return Math.min(1, 2 * Math.exp(Math.min(below, above)));
}
