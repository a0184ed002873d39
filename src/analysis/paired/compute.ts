// One measure under two levels of a factor: a contrast with two terms.
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { spellingOf } from "../../engine/filter.js";
import type { Measure } from "../../engine/measures.js";
import { InputError } from "../../model/problems.js";
import type { Alternative } from "../../stats/sign-flip.js";
import type { Contrast } from "../shared/contrast.js";
import { contrastsOf } from "../shared/grouped-contrasts.js";
import type { PairedUnit } from "../shared/paired-units.js";
import type { PairedRequest } from "./request.js";

export interface PairedEntry extends Requested, Measure {
  kind: "paired";
  factor: string;
  /** The estimate is the second minus the first. */
  levels: [string, string];
  alternative: Alternative | "none";
  groups: (Grouped<Contrast> & { pairs: PairedUnit[] })[];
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
    groups: contrasts.map(({ slice, result, pairs }) => ({ ...slice, result, pairs })),
  };
}
