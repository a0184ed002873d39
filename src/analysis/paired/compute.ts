import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import { spellings } from "../../engine/filter.js";
import type { Measure } from "../../engine/measures.js";
import { InputError } from "../../model/problems.js";
import type { Alternative } from "../../stats/sign-flip.js";
import type { Contrast, PairedUnit } from "../shared/contrast.js";
import { contrastsOf } from "../shared/grouped-contrasts.js";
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
  const first = spellings(factor, request.levels[0]!, data.runs, place)[0]!;
  const second = spellings(factor, request.levels[1]!, data.runs, place)[0]!;
  if (first === second) {
    throw new InputError(place, "its two levels are the same.", "Give two different ones.");
  }
  const contrast = [
    { weight: -1, where: { [factor]: first } },
    { weight: 1, where: { [factor]: second } },
  ];
  const groups = contrastsOf({ ...request, contrast }, data, place).map(
    ({ slice, result, pairs }) => ({ ...slice, result, pairs }),
  );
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
    groups,
  };
}
