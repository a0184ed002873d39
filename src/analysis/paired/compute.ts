// One measure under two levels of a factor: a contrast with two terms.
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { spellingOf } from "../../engine/filter.js";
import type { Measure } from "../../engine/measures.js";
import { InputError } from "../../model/problems.js";
import { sliceLabel } from "../../model/text.js";
import type { Alternative } from "../../stats/sign-flip.js";
import { concludeAlone, concludeFamily } from "../shared/contrast-verdict.js";
import type { Contrast } from "../shared/contrast.js";
import { contrastsOf, type SlicedContrast } from "../shared/grouped-contrasts.js";
import type { PairedUnit } from "../shared/paired-units.js";
import type { PairedRequest } from "./request.js";

export type PairedContrast = Contrast & {
  /** The groups whose p-values are adjusted together, where there are several. */
  family?: string[];
};

export interface PairedEntry extends Requested, Measure {
  kind: "paired";
  factor: string;
  /** The estimate is the second minus the first. */
  levels: [string, string];
  alternative: Alternative | "none";
  /** The smallest effect that matters, in the unit of the measure. */
  margin?: number;
  groups: (Grouped<PairedContrast> & { pairs: PairedUnit[] })[];
}

export function computePaired(
  request: PairedRequest,
  data: Dataset,
  { place }: Context,
): PairedEntry {
  const { id, kind, where, measure, split, cause, factor, alternative = "two-sided" } = request;
  const first = spellingOf(factor, request.levels[0], data.runs, place);
  const second = spellingOf(factor, request.levels[1], data.runs, place);
  if (first === second) {
    throw new InputError(place, "its two levels are the same.", "Give two different ones.");
  }
  const contrast = [
    { weight: -1, where: { [factor]: first } },
    { weight: 1, where: { [factor]: second } },
  ];
  const contrasts = contrastsOf({ ...request, contrast }, data, place);
  const family = conclude(contrasts, data.options.alpha);
  return {
    id,
    kind,
    where,
    measure,
    split,
    cause,
    factor,
    levels: [first, second],
    alternative,
    margin: request.margin,
    groups: contrasts.map(({ slice, result, pairs }) => ({
      ...slice,
      result: result.pAdjusted === undefined ? result : { ...result, family },
      pairs,
    })),
  };
}

/** Each tested group and scoring is another chance of a false finding. Returns their labels. */
function conclude(contrasts: readonly SlicedContrast[], alpha: number): string[] {
  const tested = contrasts.filter(({ evidence }) => evidence);
  if (tested.length === 1) concludeAlone(tested[0]!, alpha);
  else concludeFamily(tested, alpha);
  return tested.map(({ slice }) => sliceLabel(slice));
}
