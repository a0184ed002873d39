import type * as z from "zod";
import { GROUPING, requestSchema, split } from "../../engine/request.js";
import { MARGINS } from "../../model/options.js";

export const netChangeRequest = requestSchema("net-change", {
  ...GROUPING,
  ...MARGINS,
  split,
});

export type NetChangeRequest = z.input<typeof netChangeRequest>;
