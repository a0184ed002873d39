import * as z from "zod";
import { GROUPING, level, requestSchema, split } from "../../engine/request.js";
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
  /** The largest difference, in points, that would count as similar. */
  margin: z.number({ error: "Give a number of points above 0." }).positive().optional(),
});

export type LoopsRequest = z.input<typeof loopsRequest>;
