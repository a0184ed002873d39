import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import { levelsOf } from "../../engine/filter.js";
import { checkMeasure, observationsOf } from "../../engine/measures.js";
import type { CellsRequest } from "./request.js";
import { distinct, sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { partition, type Group } from "../../engine/groups.js";
import {
  absences,
  meanInterval,
  type Absent,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import {
  measureAll,
  type Measure,
  type NonViable,
  type Observation,
} from "../../engine/measures.js";

export interface CellEstimate {
  units: number;
  meanPoints: number;
  /** Bootstrap over units. */
  interval?: Interval;
  absent?: Absent;
}

export type CellMean = OrReason<CellEstimate, "units">;

export interface Cell {
  attempts: number;
  viable: number;
  /** One for each measure. */
  means: CellMean[];
}

export function summarizeCell(
  { id, measures, pairedBy }: CellsRequest,
  observations: readonly Observation[],
  scope: Scope & { nonViable: NonViable },
): Cell {
  const means = measures.map((measure): CellMean => {
    const measured = measureAll(measure, observations, scope.nonViable, id, scope.warn);
    const units = pairedBy
      ? partition(measured, pairedBy, id, scope.warn).map(({ members }) => members)
      : measured.map((one) => [one]);
    const values = units.map((own) => sumBy(own, ({ value }) => value) / own.length);
    if (values.length === 0)
      return { units: 0, reason: `No revision has a value of ${measure.measure}.` };
    return {
      units: values.length,
      meanPoints: mean(values),
      interval: meanInterval(values, `cells.${measure.measure}`, id, scope),
      ...absences({ interval: values.length < 2 && "One unit can't show how units vary." }),
    };
  });
  const viable = observations.filter(({ revision }) => revision.viable).length;
  return { attempts: observations.length, viable, means };
}

const MOST_CELLS = 10_000;

/** Reports the combinations of levels that no attempt has, unless the design explains them. */
export function checkCells(
  { id, emptyCells = [] }: CellsRequest,
  groups: readonly Group[],
  warn: Warn,
): void {
  const keys = Object.keys(groups[0] ?? {});
  const levels = keys.map((key) => distinct(groups.map((group) => group[key])));
  if (levels.reduce((product, own) => product * own.length, 1) > MOST_CELLS) return;
  const all = keys.reduce<Group[]>(
    (cells, key, k) =>
      cells.flatMap((cell) => levels[k]!.map((level) => ({ ...cell, [key]: level }))),
    [{}],
  );
  const seen = (cell: Group, some: readonly string[]): boolean =>
    groups.some((group) => some.every((key) => group[key] === cell[key]));
  // Where each level of one factor lies within one level of another, the two were never crossed.
  const nested = keys.flatMap((inner, k) =>
    keys
      .filter(
        (outer) =>
          new Set(groups.map((g) => JSON.stringify([g[inner], g[outer]]))).size ===
          levels[k]!.length,
      )
      .map((outer) => [inner, outer]),
  );
  const intended = (cell: Group): boolean =>
    emptyCells.some((where) =>
      Object.entries(where).every(([key, v]) => [v].flat().map(String).includes(cell[key]!)),
    );
  const missing = all.filter(
    (c) => !seen(c, keys) && !intended(c) && nested.every((pair) => seen(c, pair)),
  );
  if (missing.length === 0) return;
  warn(
    "missing-cell",
    `${id} has ${count(missing.length, "missing cell")}: ${listOf(
      missing.map((c) => `(${describeLevels(c)})`),
      3,
    )}. ` + "Add those revisions or, if the design leaves them out, list them under emptyCells.",
  );
}

export interface CellsEntry extends Requested {
  kind: "cells";
  measures: Measure[];
  pairedBy?: string[];
  nonViable: NonViable;
  groups: Grouped<Cell>[];
}

export function computeCells(
  request: CellsRequest,
  data: Dataset,
  { place, log }: Context,
): CellsEntry {
  const { id, kind, where, measures, pairedBy } = request;
  for (const measure of measures) checkMeasure(measure, data.subjects, data.placeOf(measure, id));
  for (const key of pairedBy ?? []) levelsOf(key, data.runs, data.placeOf(pairedBy, id));
  for (const emptyCell of request.emptyCells ?? []) data.matching(emptyCell, id);
  const slices = data.slices(request);
  checkCells(
    request,
    slices.map(({ slice }) => slice.group),
    log.general,
  );
  const groups = slices.map(({ slice, subjects, selects, scope }) => ({
    ...slice,
    result: summarizeCell(request, observationsOf(subjects, selects, place), scope),
  }));
  return { id, kind, where, measures, pairedBy, nonViable: slices[0]!.scope.nonViable, groups };
}
