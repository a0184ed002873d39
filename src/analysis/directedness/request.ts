import type * as z from "zod";
import { causeGroups, GROUPING, requestSchema } from "../../engine/request.js";
import { MARGINS } from "../../model/options.js";

export const directednessRequest = requestSchema("directedness", {
  ...GROUPING,
  ...MARGINS,
  causes: causeGroups,
});

export type DirectednessRequest = z.input<typeof directednessRequest>;
