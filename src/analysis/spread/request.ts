import type * as z from "zod";
import { causeGroups, GROUPING, requestSchema } from "../../engine/request.js";

export const spreadRequest = requestSchema("spread", {
  ...GROUPING,
  causes: causeGroups,
});

export type SpreadRequest = z.input<typeof spreadRequest>;
