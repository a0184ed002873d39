import { levelsOf } from "../../engine/filter.js";
import type { Slice } from "../../engine/groups.js";
import {
  estimateContrast,
  type Contrast,
  type ContrastRequest,
  type PairedUnit,
} from "../shared/contrast.js";
import { checkMeasure, observationsOf } from "../../engine/measures.js";
import { groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { describeLevels } from "../../model/text.js";
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import { placeOf, type Selection } from "../../plan/plan.js";
import type { HypothesisResult } from "../results.js";
import type { Dataset } from "../../engine/dataset.js";

/** A contrast, checked against the data and then estimated within each group. */
export function contrastsOf(
  request: ContrastRequest & Selection,
  dataset: Dataset,
  place: string,
): { slice: Slice; result: Contrast; pairs: PairedUnit[] }[] {
  const { id, contrast, pairedBy, clusterBy } = request;
  checkMeasure(request, dataset.subjects, place);
  for (const keys of [pairedBy, clusterBy]) {
    for (const key of keys ?? []) levelsOf(key, dataset.runs, placeOf(keys, id));
  }
  const selectors = contrast.map(({ where }) => dataset.matching(where, id));
  const selects = dataset.selector(request);
  const all = observationsOf(dataset.subjects, selects, place);
  const empty = contrast.find(
    (_, t) => !all.some(({ run, revision }) => selectors[t]!(run, revision)),
  );
  if (empty) {
    throw new InputError(
      placeOf(empty.where, id),
      `the cell with ${describeLevels(empty.where)} is missing: no selected attempt has those levels together.`,
      "Correct the term, or add its revisions.",
    );
  }
  return dataset.slices(request).map(({ slice, subjects, selects, scope }) => ({
    slice,
    ...estimateContrast(request, observationsOf(subjects, selects, place), {
      ...scope,
      selectors,
      place,
    }),
  }));
}

export function testHypotheses(dataset: Dataset): HypothesisResult[] | undefined {
  const { hypotheses, families = [] } = dataset.plan;
  const results = hypotheses?.flatMap((hypothesis) => {
    const { id, measure, split, cause, where, contrast, alternative = "two-sided" } = hypothesis;
    const family = families.find((own) => own.hypotheses.includes(id))?.hypotheses;
    return contrastsOf(hypothesis, dataset, placeOf(hypothesis, id)).map(
      ({ slice, result }): HypothesisResult => ({
        id,
        ...slice,
        measure,
        split,
        cause,
        where,
        contrast,
        alternative,
        family,
        ...result,
      }),
    );
  });

  for (const { hypotheses: family } of families) {
    const members = results!.filter(({ id }) => family.includes(id));
    for (const own of groupBy(members, ({ group, scoring }) =>
      JSON.stringify([group, scoring]),
    ).values()) {
      // A hypothesis that a group can't test still counts, so that the family stays as registered.
      const adjusted = holm(family.map((id) => own.find((result) => result.id === id)?.p ?? 1));
      for (const result of own) {
        if (result.reason !== undefined) continue;
        result.pAdjusted = adjusted[family.indexOf(result.id)]!;
        result.significant = isSignificant(result.pAdjusted, dataset.options.alpha);
      }
    }
  }
  return results;
}
