import * as z from "zod";
import { FILTER, where } from "../../engine/request.js";
import { amount, mapping, names, nonEmptyList, text } from "../../model/schema.js";
import { COMPARISON } from "../shared/comparison-keys.js";

export const hypothesis = mapping({
  id: text,
  contrast: nonEmptyList(mapping({ weight: amount, where })),
  ...FILTER,
  ...COMPARISON,
});

export type Hypothesis = z.input<typeof hypothesis>;

/** Hypotheses whose p-values are adjusted together. */
export const family = mapping({ hypotheses: names, adjust: z.enum(["holm"]).optional() });

export type Family = z.input<typeof family>;
