// Tests each hypothesis of a plan in each group, and adjusts those of a family together.
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Slice } from "../../engine/groups.js";
import type { Measure } from "../../engine/measures.js";
import { groupBy } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import type { Alternative } from "../../stats/sign-flip.js";
import { concludeAlone, concludeFamily } from "../shared/contrast-verdict.js";
import type { Contrast } from "../shared/contrast.js";
import type { Term } from "../shared/comparison-keys.js";
import { contrastsOf, type SlicedContrast } from "../shared/grouped-contrasts.js";
import type { Family, Hypothesis } from "./request.js";
import { flowOf, viabilityPOf, type TermFlow } from "./unit-flow.js";
import { byOwnScoresOf, missingValuesOf, type ByOwnScores, type MissingValues } from "./what-if.js";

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
export type HypothesisResult = StatedHypothesis & Contrast & Losses;

/** What didn't reach the estimate, and what that could mean. Results of release 0.1.0 have none of these. */
interface Losses {
  /** For each term. */
  flow?: TermFlow[];
  /** Whether two terms differ in their share of viable children. */
  viabilityP?: number;
  missing?: MissingValues;
  byOwnScores?: ByOwnScores;
}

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
  return tested.map((member) => ({
    ...resultOf(member),
    ...lossesOf(member, tested, data.options),
  }));
}

function lossesOf(
  member: TestedHypothesis,
  all: readonly TestedHypothesis[],
  options: StatisticalOptions,
): Losses {
  const { hypothesis, roster, result, slice, family = [hypothesis.id] } = member;
  const flow = flowOf(roster, hypothesis.contrast.length);
  if (result.reason !== undefined) return { flow };
  const otherPs = family
    .filter((id) => id !== hypothesis.id)
    .map((id) =>
      all.find((other) => other.hypothesis.id === id && keyOf(other.slice) === keyOf(slice)),
    )
    .map((other) => other?.result.p ?? 1);
  const passesWith = (p: number): boolean =>
    isSignificant(holm([p, ...otherPs])[0]!, options.alpha);
  const tested = { hypothesis, roster, options, passesWith };
  return {
    flow,
    viabilityP: viabilityPOf(flow),
    missing: missingValuesOf(tested, result),
    byOwnScores: byOwnScoresOf(tested),
  };
}

function keyOf({ group, scoring }: Slice): string {
  return JSON.stringify([group, scoring]);
}

/** A family is adjusted within each group and scoring. */
function concludeInSlices(
  ids: readonly string[],
  tested: readonly TestedHypothesis[],
  alpha: number,
): void {
  const members = tested.filter(({ hypothesis }) => ids.includes(hypothesis.id));
  const slices = groupBy(members, ({ slice }) => keyOf(slice));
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
