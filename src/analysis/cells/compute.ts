// The mean of each measure in each cell of a study's design.
import { absences, type Absent, type OrReason } from "../../engine/absence.js";
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset, SliceData } from "../../engine/dataset.js";
import { checkKeys } from "../../engine/filter.js";
import { partition } from "../../engine/groups.js";
import { checkMeasure, measureAll, type Measure, type NonViable } from "../../engine/measures.js";
import { observationsOf, type Observation } from "../../engine/observations.js";
import { sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { meanInterval } from "../shared/mean-interval.js";
import { warnOfMissingCells } from "./missing-cells.js";
import type { CellsRequest } from "./request.js";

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
  checkCellsRequest(request, data);
  const slices = data.slices(request);
  const filledCells = slices.map(({ slice }) => slice.group);
  warnOfMissingCells(request, filledCells, log.general);

  const groups = slices.map(({ slice, subjects, selects, scope }) => {
    const observations = observationsOf(subjects, selects, place);
    const result: Cell = {
      attempts: observations.length,
      viable: observations.filter(({ revision }) => revision.viable).length,
      means: measures.map((measure) => cellMeanOf(measure, observations, request, scope)),
    };
    return { ...slice, result };
  });
  return { id, kind, where, measures, pairedBy, nonViable: slices[0]!.scope.nonViable, groups };
}

function checkCellsRequest(request: CellsRequest, data: Dataset): void {
  const { id, measures, pairedBy, emptyCells = [] } = request;
  for (const measure of measures) checkMeasure(measure, data.subjects, data.placeOf(measure, id));
  if (pairedBy) checkKeys(pairedBy, data.runs, data.placeOf(pairedBy, id));
  // Making a selector refuses a key or a level that no attempt has.
  for (const emptyCell of emptyCells) data.matching(emptyCell, id);
}

function cellMeanOf(
  measure: Measure,
  observations: readonly Observation[],
  { id, pairedBy }: CellsRequest,
  scope: SliceData["scope"],
): CellMean {
  const measured = measureAll(measure, observations, scope.nonViable, id, scope.warn);
  const units = pairedBy
    ? partition(measured, pairedBy, id, scope.warn).map(({ members }) => members)
    : measured.map((revision) => [revision]);
  if (units.length === 0) {
    return { units: 0, reason: `No revision has a value of ${measure.measure}.` };
  }
  const unitMeans = units.map((members) => sumBy(members, ({ value }) => value) / members.length);
  return {
    units: units.length,
    meanPoints: mean(unitMeans),
    interval: meanInterval(unitMeans, `cells.${measure.measure}`, id, scope),
    ...absences({ interval: units.length < 2 && "One unit can't show how units vary." }),
  };
}
