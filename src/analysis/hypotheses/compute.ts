// Tests each hypothesis of a plan in each group, and adjusts those of a family together.
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Slice } from "../../engine/groups.js";
import type { Measure } from "../../engine/measures.js";
import { groupBy } from "../../model/collections.js";
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import type { Alternative } from "../../stats/sign-flip.js";
import type { Contrast, Term } from "../shared/contrast.js";
import { contrastsOf } from "../shared/grouped-contrasts.js";
import type { Family, Hypothesis } from "./request.js";

/** What a result repeats of its hypothesis, and the group that it is for. */
interface StatedHypothesis extends Requested, Slice, Measure {
  contrast: Term[];
  alternative: Alternative | "none";
  /** The ids of its family, where it has one. */
  family?: string[];
}

/** One hypothesis in one group. */
export type HypothesisResult = StatedHypothesis & Contrast;

export function testHypotheses(
  hypotheses: readonly Hypothesis[],
  families: readonly Family[],
  data: Dataset,
): HypothesisResult[] {
  const results = hypotheses.flatMap((hypothesis) => {
    const family = families.find((candidate) => candidate.hypotheses.includes(hypothesis.id));
    return testHypothesis(hypothesis, family?.hypotheses, data);
  });
  for (const family of families) adjustFamily(family.hypotheses, results, data.options.alpha);
  return results;
}

function testHypothesis(
  hypothesis: Hypothesis,
  family: string[] | undefined,
  data: Dataset,
): HypothesisResult[] {
  const { id, measure, split, cause, where, contrast, alternative = "two-sided" } = hypothesis;
  return contrastsOf(hypothesis, data, data.placeOf(hypothesis, id)).map(({ slice, result }) => ({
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
  }));
}

/** Gives the results of a family's hypotheses their Holm p, within each group and scoring. */
function adjustFamily(
  ids: readonly string[],
  results: readonly HypothesisResult[],
  alpha: number,
): void {
  const members = results.filter(({ id }) => ids.includes(id));
  const slices = groupBy(members, ({ group, scoring }) => JSON.stringify([group, scoring]));
  for (const sliceResults of slices.values()) {
    // A hypothesis that a group can't test still counts, so that the family stays as registered.
    const adjusted = holm(ids.map((id) => sliceResults.find((result) => result.id === id)?.p ?? 1));
    for (const result of sliceResults) {
      if (result.reason !== undefined) continue;
      result.pAdjusted = adjusted[ids.indexOf(result.id)]!;
      result.significant = isSignificant(result.pAdjusted, alpha);
    }
  }
}
