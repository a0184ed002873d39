import * as z from "zod";
import { requestSchema } from "../../engine/request.js";
import { mapping, nonEmptyList, numberFrom, text, wholeNumberFrom } from "../../model/schema.js";
import { OF_ARCHIVE } from "../shared/archive-keys.js";

const mode = mapping({
  mode: z.string({ error: "Give a name without |." }).regex(/^[^|]+$/),
  goal: text.optional(),
  pattern: z
    .string({ error: "Give some text from one line, in which * stands for any." })
    .regex(/^[^\n]*[^*\n][^\n]*$/)
    .optional(),
  inARow: wholeNumberFrom(1, 1000).optional(),
  eligibleAt: numberFrom(0, 1).optional(),
});

export const modesRequest = requestSchema("modes", {
  ...OF_ARCHIVE,
  /** DGM's two modes, if absent. */
  modes: nonEmptyList(mode).optional(),
});

export type ModesRequest = z.input<typeof modesRequest>;
