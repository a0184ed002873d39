// The mean of each measure in each cell of a study's design.
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { checkKeys } from "../../engine/filter.js";
import { checkMeasure, type Measure, type NonViable } from "../../engine/measures.js";
import { observationsOf } from "../../engine/observations.js";
import { cellMeanOf, type CellMean } from "./cell-mean.js";
import { warnOfMissingCells } from "./missing-cells.js";
import type { CellsRequest } from "./request.js";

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
  clusterBy?: string[];
  nonViable: NonViable;
  groups: Grouped<Cell>[];
}

export function computeCells(
  request: CellsRequest,
  data: Dataset,
  { place, log }: Context,
): CellsEntry {
  const { id, kind, where, measures, pairedBy, clusterBy } = request;
  checkCellsRequest(request, data);
  const slices = data.slices(request);
  const filledCells = slices.map(({ slice }) => slice.group);
  warnOfMissingCells(request, filledCells, log.general);

  const groups = slices.map(({ slice, subjects, selects, scope }) => {
    const observations = observationsOf(subjects, selects, place);
    const result: Cell = {
      attempts: observations.length,
      viable: observations.filter(({ revision }) => revision.viable).length,
      means: measures.map((measure) => cellMeanOf(measure, observations, request, scope, place)),
    };
    return { ...slice, result };
  });
  const { nonViable } = slices[0]!.scope;
  return { id, kind, where, measures, pairedBy, clusterBy, nonViable, groups };
}

function checkCellsRequest(request: CellsRequest, data: Dataset): void {
  const { id, measures, pairedBy, clusterBy, emptyCells = [] } = request;
  for (const measure of measures) checkMeasure(measure, data.subjects, data.placeOf(measure, id));
  if (pairedBy) checkKeys(pairedBy, data.runs, data.placeOf(pairedBy, id));
  if (clusterBy) checkKeys(clusterBy, data.runs, data.placeOf(clusterBy, id));
  // Making a selector refuses a key or a level that no attempt has.
  for (const emptyCell of emptyCells) data.matching(emptyCell, id);
}
