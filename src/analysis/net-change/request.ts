import type * as z from "zod";
import { GROUPING, requestSchema, split } from "../../engine/request.js";

export const netChangeRequest = requestSchema("net-change", {
  ...GROUPING,
  split,
});

export type NetChangeRequest = z.input<typeof netChangeRequest>;
