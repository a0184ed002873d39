import * as z from "zod";
import { GROUPING, level, margin, requestSchema, split } from "../../engine/request.js";
import { names, text } from "../../model/schema.js";

export const loopsRequest = requestSchema("loops", {
  ...GROUPING,
  /** The factor that names a trajectory's method. */
  factor: text,
  /** The method that the others are compared with. */
  reference: level,
  /** The keys that tell one trajectory from another, beside its run. */
  trajectory: names.optional(),
  split,
  /** What a gain is measured in. Net change, if absent. */
  measure: z.enum(["net-change", "score-change"]).optional(),
  /** The final agent is the best on this split, and not the last that was kept. */
  bestOn: split,
  margin,
});

export type LoopsRequest = z.input<typeof loopsRequest>;
