// The share of degradation closed: (mitigated − shuffled) / (default − shuffled).
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { cautiousFiellerInterval, fiellerInterval } from "../../stats/fieller.js";
import { mean } from "../../stats/libraries.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { ONE_RUN, varies } from "./cell-summary.js";
import { findCell, keyOf, meritsOf, type CellKey, type CellRuns } from "./stream-cells.js";
import { scoreObstacles } from "./stream-obstacles.js";

/** How much of what a system loses under another order its mitigated form wins back. `system` is that form. */
export interface Closure extends CellKey {
  plain: string;
  /** The plain system in the default order minus in this one, in points. */
  degradation: number;
  share?: number;
  /** Fieller's, in its cautious form unless the plan asks for a bootstrap. */
  fiellerInterval?: Interval;
  absent?: Absent;
}

/** `mitigation` names two systems, as `mitigated=plain`. */
export function closuresOf(
  cells: readonly CellRuns[],
  mitigation: string | undefined,
  defaultOrder: string | undefined,
  place: string,
  scope: Scope,
): Closure[] {
  if (mitigation === undefined) return [];
  const [mitigated, plain] = systemsNamedBy(mitigation, cells, place);
  const closures: Closure[] = [];
  for (const cell of cells) {
    if (cell.system !== mitigated || cell.order === defaultOrder) continue;
    const defaultCell = findCell(cells, plain, defaultOrder, cell.group);
    const shuffledCell = findCell(cells, plain, cell.order, cell.group);
    if (!defaultCell || !shuffledCell) continue;
    closures.push(closureOf(cell, defaultCell, shuffledCell, scope));
  }
  if (closures.length > 0) return closures;
  throw new InputError(
    place,
    `${plain} and ${mitigated} share no order but the default, or ${plain} lacks that.`,
    "Run both in another order, or drop the mitigation.",
  );
}

/** A system's own name may hold an equals sign, as Harbor's `effort=high` does, so each sign is tried. */
function systemsNamedBy(
  mitigation: string,
  cells: readonly CellRuns[],
  place: string,
): [mitigated: string, plain: string] {
  const systems = distinct(cells.map((cell) => cell.system));
  const parts = mitigation.split("=");
  const readings = parts.map((_, index): [string, string] => [
    parts.slice(0, index + 1).join("="),
    parts.slice(index + 1).join("="),
  ]);
  const names =
    readings.find((pair) => pair.every((name) => systems.includes(name))) ??
    readings.find(([mitigated]) => systems.includes(mitigated)) ??
    readings[0]!;
  for (const name of names) checkSystem(name, systems, place);
  return names;
}

function checkSystem(system: string, systems: readonly string[], place: string): void {
  if (systems.includes(system)) return;
  throw new InputError(
    place,
    `the mitigation names no system ${quote(system)}.`,
    `Give mitigated=plain. ${suggest(system, systems)}`,
  );
}

function closureOf(
  mitigatedCell: CellRuns,
  defaultCell: CellRuns,
  shuffledCell: CellRuns,
  scope: Scope,
): Closure {
  const mitigated = meritsOf(mitigatedCell);
  const inDefault = meritsOf(defaultCell);
  const shuffled = meritsOf(shuffledCell);
  const degradation = mean(inDefault) - mean(shuffled);
  const closure = { ...keyOf(mitigatedCell), plain: shuffledCell.system, degradation };
  if (degradation <= 0 || !varies([mean(inDefault), mean(shuffled)])) {
    const reason = "The plain system did no worse in this order, so there is nothing to close.";
    return { ...closure, ...absences({ share: reason, fiellerInterval: reason }) };
  }

  const share = (mean(mitigated) - mean(shuffled)) / degradation;
  const [obstacle] = scoreObstacles([mitigatedCell, defaultCell, shuffledCell]);
  const hindrance = obstacle?.because ?? whyNoVariance([mitigated, inDefault, shuffled]);
  const intervalOf = usesBootstrap(scope) ? fiellerInterval : cautiousFiellerInterval;
  const interval = hindrance ? undefined : intervalOf(mitigated, inDefault, shuffled);
  if (interval) return { ...closure, share, fiellerInterval: interval };
  const reason = hindrance ?? "The degradation can't be told from 0, so the share has no bounds.";
  return { ...closure, share, ...absences({ fiellerInterval: reason }) };
}

function whyNoVariance(sides: readonly number[][]): string | undefined {
  if (sides.some((scores) => scores.length < 2)) return ONE_RUN;
  if (!sides.some(varies)) return "No side's runs vary.";
  return undefined;
}
