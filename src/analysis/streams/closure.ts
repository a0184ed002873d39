import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { fiellerInterval } from "../../stats/fieller.js";
import { mean } from "../../stats/libraries.js";
import { absences, type Absent } from "../../engine/quantity.js";
import { scoresOf, type Cell, type CellKey } from "./stream-cells.js";
import { ONE_RUN } from "./variance.js";

/** How much of what a system loses under another order its mitigated form wins back. `system` is that form. */
export interface Closure extends CellKey {
  plain: string;
  /** The plain system in the default order minus in this one, in points. */
  degradation: number;
  share?: number;
  /** Fieller's. */
  fiellerInterval?: Interval;
  absent?: Absent;
}

function closureOf(mitigated: Cell, inDefault: Cell, shuffled: Cell): Closure {
  const [a, b, c] = [mitigated, inDefault, shuffled].map(scoresOf) as [
    number[],
    number[],
    number[],
  ];
  const degradation = mean(b) - mean(c);
  const none =
    degradation <= 1e-9 &&
    "The plain system did no worse in this order, so there is nothing to close.";
  const few = [a, b, c].some(({ length }) => length < 2)
    ? ONE_RUN
    : [a, b, c].every((own) => new Set(own).size === 1) && "No side's runs vary.";
  const interval = none || few ? undefined : fiellerInterval(a, b, c);
  return {
    system: mitigated.system,
    order: mitigated.order,
    group: mitigated.group,
    plain: shuffled.system,
    degradation,
    share: none ? undefined : (mean(a) - mean(c)) / degradation,
    fiellerInterval: interval,
    ...absences({
      share: none,
      fiellerInterval:
        !interval &&
        (none || few || "The degradation can't be told from 0, so the share has no bounds."),
    }),
  };
}

export function closuresOf(
  cells: readonly Cell[],
  mitigation: string | undefined,
  defaultOrder: string | undefined,
  place: string,
): Closure[] {
  if (mitigation === undefined) return [];
  const [mitigated = "", plain = ""] = mitigation.split("=");
  const systems = distinct(cells.map(({ system }) => system));
  const unknown = [mitigated, plain].find((system) => !systems.includes(system));
  if (unknown !== undefined)
    throw new InputError(
      place,
      `the mitigation names no system ${quote(unknown)}.`,
      `Give mitigated=plain. ${suggest(unknown, systems)}`,
    );
  const closures = cells.flatMap((cell) => {
    const [usual, shuffled] = [defaultOrder, cell.order].map((order) =>
      cells.find((own) => own.system === plain && own.order === order && own.group === cell.group),
    );
    return cell.system === mitigated && cell.order !== defaultOrder && usual && shuffled
      ? closureOf(cell, usual, shuffled)
      : [];
  });
  if (closures.length > 0) return closures;
  throw new InputError(
    place,
    `${plain} and ${mitigated} share no order but the default, or ${plain} lacks that.`,
    "Run both in another order, or drop the mitigation.",
  );
}
