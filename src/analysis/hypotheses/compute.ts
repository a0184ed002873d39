// Tests each hypothesis of a plan in each group, and adjusts those of a family together.
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Slice } from "../../engine/groups.js";
import type { Measure } from "../../engine/measures.js";
import { groupBy } from "../../model/collections.js";
import type { Alternative } from "../../stats/sign-flip.js";
import { concludeAlone, concludeFamily } from "../shared/contrast-verdict.js";
import type { Contrast } from "../shared/contrast.js";
import type { Term } from "../shared/comparison-keys.js";
import { contrastsOf, type SlicedContrast } from "../shared/grouped-contrasts.js";
import type { Family, Hypothesis } from "./request.js";

/** What a result repeats of its hypothesis, and the group that it is for. */
interface StatedHypothesis extends Requested, Slice, Measure {
  contrast: Term[];
  alternative: Alternative | "none";
  /** The smallest effect that matters, in the unit of the measure. */
  margin?: number;
  /** The ids of its family, where it has one. */
  family?: string[];
}

/** One hypothesis in one group. */
export type HypothesisResult = StatedHypothesis & Contrast;

type TestedHypothesis = SlicedContrast & { hypothesis: Hypothesis; family?: string[] };

export function testHypotheses(
  hypotheses: readonly Hypothesis[],
  families: readonly Family[],
  data: Dataset,
  dataFor: (hypothesis: Hypothesis) => Dataset = () => data,
): HypothesisResult[] {
  const tested = hypotheses.flatMap((hypothesis) => {
    const place = data.placeOf(hypothesis, hypothesis.id);
    const contrasts = contrastsOf(hypothesis, dataFor(hypothesis), place);
    const family = families.find((candidate) => candidate.hypotheses.includes(hypothesis.id));
    return contrasts.map((contrast) => ({ ...contrast, hypothesis, family: family?.hypotheses }));
  });
  for (const contrast of tested) {
    if (!contrast.family) concludeAlone(contrast, data.options.alpha);
  }
  for (const family of families) concludeInSlices(family.hypotheses, tested, data.options.alpha);
  return tested.map(resultOf);
}

/** A family is adjusted within each group and scoring. */
function concludeInSlices(
  ids: readonly string[],
  tested: readonly TestedHypothesis[],
  alpha: number,
): void {
  const members = tested.filter(({ hypothesis }) => ids.includes(hypothesis.id));
  const slices = groupBy(members, ({ slice }) => JSON.stringify([slice.group, slice.scoring]));
  for (const sliceMembers of slices.values()) {
    // A hypothesis that a group can't test still counts, so that the family stays as registered.
    const family = ids.map((id) => sliceMembers.find(({ hypothesis }) => hypothesis.id === id));
    concludeFamily(family, alpha);
  }
}

function resultOf({ hypothesis, slice, family, result }: TestedHypothesis): HypothesisResult {
  const { id, measure, split, cause, where, contrast, margin } = hypothesis;
  return {
    id,
    ...slice,
    measure,
    split,
    cause,
    where,
    contrast,
    alternative: hypothesis.alternative ?? "two-sided",
    margin,
    family,
    ...result,
  };
}
