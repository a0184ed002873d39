import type * as z from "zod";
import { FILTER, requestSchema } from "../../engine/request.js";
import { switchOption, textOption } from "../../model/options.js";
import { numberFrom, oneOf, wholeNumberFrom } from "../../model/schema.js";

/** These are the flags of the command `streams` too. */
export const STREAM_OPTIONS = {
  /** A system, or `column=value`. */
  baseline: textOption.describe(
    "the system without memory, or column=value where each system has its own",
  ),
  /** Its runs in the default order can then stand in for any order. */
  statelessBaseline: switchOption.describe("the baseline's scores don't depend on the task order"),
  defaultOrder: textOption.describe("the task order that the others are compared with"),
  sd: oneOf(["population", "sample"]).default("population").describe("the kind of SD over runs"),
  /** In points. */
  gain: numberFrom(1e-12, 1e12)
    .default(2)
    .describe("the gain, in points, to give the runs needed for"),
  window: wholeNumberFrom(1, 1e6).default(30).describe("tasks in the curriculum's trailing mean"),
  /** `mitigated=plain`: two systems, the first meant to make the second robust to order. */
  mitigation: textOption.describe(
    "two systems, as mitigated=plain, for the share of degradation closed",
  ),
};

export const streamsRequest = requestSchema("streams", {
  ...FILTER,
  ...STREAM_OPTIONS,
});

export type StreamsRequest = z.output<typeof streamsRequest>;
