import type * as z from "zod";
import { requestSchema } from "../../engine/request.js";
import { noiseFrom, OF_ARCHIVE } from "../shared/archive-keys.js";

export const growthRequest = requestSchema("growth", {
  ...OF_ARCHIVE,
  noiseFrom,
});

export type GrowthRequest = z.input<typeof growthRequest>;
