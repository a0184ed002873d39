import type { Dataset } from "../../engine/dataset.js";
import { levelsOf } from "../../engine/filter.js";
import type { Slice } from "../../engine/groups.js";
import { checkMeasure, observationsOf } from "../../engine/measures.js";
import type { Selection } from "../../engine/request.js";
import { InputError } from "../../model/problems.js";
import { describeLevels } from "../../model/text.js";
import {
  estimateContrast,
  type Contrast,
  type ContrastRequest,
  type PairedUnit,
} from "./contrast.js";

/** A contrast, checked against the data and then estimated within each group. */
export function contrastsOf(
  request: ContrastRequest & Selection,
  data: Dataset,
  place: string,
): { slice: Slice; result: Contrast; pairs: PairedUnit[] }[] {
  const { id, contrast, pairedBy, clusterBy } = request;
  checkMeasure(request, data.subjects, place);
  for (const keys of [pairedBy, clusterBy]) {
    for (const key of keys ?? []) levelsOf(key, data.runs, data.placeOf(keys, id));
  }
  const selectors = contrast.map(({ where }) => data.matching(where, id));
  const selects = data.selector(request);
  const all = observationsOf(data.subjects, selects, place);
  const empty = contrast.find(
    (_, t) => !all.some(({ run, revision }) => selectors[t]!(run, revision)),
  );
  if (empty) {
    throw new InputError(
      data.placeOf(empty.where, id),
      `the cell with ${describeLevels(empty.where)} is missing: no selected attempt has those levels together.`,
      "Correct the term, or add its revisions.",
    );
  }
  return data.slices(request).map(({ slice, subjects, selects, scope }) => ({
    slice,
    ...estimateContrast(request, observationsOf(subjects, selects, place), {
      ...scope,
      selectors,
      place,
    }),
  }));
}
