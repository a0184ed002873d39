import type { Dataset } from "../../engine/dataset.js";
import { checkKeys } from "../../engine/filter.js";
import type { Slice } from "../../engine/groups.js";
import { checkMeasure } from "../../engine/measures.js";
import { observationsOf } from "../../engine/observations.js";
import { InputError } from "../../model/problems.js";
import { describeLevels } from "../../model/text.js";
import { estimateContrast, firstEmptyTerm, type EstimatedContrast } from "./contrast.js";
import type { ContrastRequest } from "./comparison-keys.js";

export type SlicedContrast = EstimatedContrast & { slice: Slice };

/** A contrast, checked against the data and then estimated within each group. */
export function contrastsOf(
  request: ContrastRequest,
  data: Dataset,
  place: string,
): SlicedContrast[] {
  const { id, contrast, pairedBy, clusterBy } = request;
  if (request.margin !== undefined && request.alternative === "none") {
    throw new InputError(
      place,
      "it has a margin, but asks for no test.",
      "Remove the margin, or give another alternative than none.",
    );
  }
  checkMeasure(request, data.subjects, place);
  checkKeys(pairedBy, data.runs, data.placeOf(pairedBy, id));
  if (clusterBy) checkKeys(clusterBy, data.runs, data.placeOf(clusterBy, id));
  const termSelectors = contrast.map(({ where }) => data.matching(where, id));

  // One group may lack a term, but a term that all of them lack is a mistake.
  const selected = observationsOf(data.subjects, data.selector(request), place);
  const emptyTerm = firstEmptyTerm(contrast, termSelectors, selected);
  if (emptyTerm) {
    throw new InputError(
      data.placeOf(emptyTerm.where, id),
      `the cell with ${describeLevels(emptyTerm.where)} is missing: no selected attempt has ` +
        "those levels together.",
      "Correct the term, or add its revisions.",
    );
  }

  return data.slices(request).map(({ slice, subjects, selects, scope }) => {
    const observations = observationsOf(subjects, selects, place);
    const contrastScope = { ...scope, termSelectors, place };
    return { slice, ...estimateContrast(request, observations, contrastScope) };
  });
}
