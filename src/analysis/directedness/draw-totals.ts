// What the limits of the difference need to know of some draws. The totals of two sets add up.
import { sumBy } from "../../model/collections.js";
import { countsIn, informativeIn, repairedIn, type Draws } from "./draws.js";

export interface DrawTotals {
  draws: number;
  informative: number;
  revisions: number;
  screened: number;
  targets: number;
  repaired: number;
  /** The sum over revisions of the other failures' repair rate. */
  otherRates: number;
}

export function totalsIn(draws: Draws): DrawTotals {
  const tables = countsIn(draws);
  return {
    draws: draws.length,
    informative: informativeIn(draws),
    revisions: tables.length,
    screened: tables.filter(({ passes }) => passes !== undefined).length,
    targets: sumBy(tables, (table) => table.targets),
    repaired: repairedIn(draws),
    otherRates: sumBy(tables, (table) => table.othersRepaired / table.others),
  };
}

export function addTotals(a: DrawTotals, b: DrawTotals): DrawTotals {
  return {
    draws: a.draws + b.draws,
    informative: a.informative + b.informative,
    revisions: a.revisions + b.revisions,
    screened: a.screened + b.screened,
    targets: a.targets + b.targets,
    repaired: a.repaired + b.repaired,
    otherRates: a.otherRates + b.otherRates,
  };
}
