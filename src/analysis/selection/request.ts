import * as z from "zod";
import { requestSchema } from "../../engine/request.js";
import { amount, mapping, nonEmptyList, numberFrom, wholeNumberFrom } from "../../model/schema.js";
import { noiseFrom, OF_ARCHIVE } from "../shared/archive-keys.js";
import { PARENT_RULES } from "./selection-model.js";

/** What to simulate in place of what the run shows. */
const model = mapping({
  simulations: wholeNumberFrom(1, 100_000).optional(),
  attempts: wholeNumberFrom(1, 100_000).optional(),
  attemptsPerStep: wholeNumberFrom(1, 100_000).optional(),
  workingRate: numberFrom(0, 1).optional(),
  start: numberFrom(0, 1).optional(),
  tasks: wholeNumberFrom(1, 1e7).optional(),
  sdPoints: numberFrom(0, 100).optional(),
  noisePoints: numberFrom(0, 100).optional(),
  parentRule: z.enum(PARENT_RULES).optional(),
  /** The mean gains of the sweep, in points. */
  gains: nonEmptyList(amount).optional(),
});

export type ModelRequest = z.input<typeof model>;

export const selectionRequest = requestSchema("selection", {
  ...OF_ARCHIVE,
  noiseFrom,
  model: model.optional(),
});

export type SelectionRequest = z.input<typeof selectionRequest>;
