import type * as z from "zod";
import { causeGroups, GROUPING, requestSchema } from "../../engine/request.js";

export const directednessRequest = requestSchema("directedness", {
  ...GROUPING,
  causes: causeGroups,
});

export type DirectednessRequest = z.input<typeof directednessRequest>;
