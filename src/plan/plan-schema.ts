import * as z from "zod";
import { family, hypothesis } from "../analysis/hypotheses/request.js";
import { ANALYSES } from "../analysis/index.js";
import { GROUPING, nonViable } from "../engine/request.js";
import { PASS_RULES, STATISTICAL_OPTIONS, without } from "../model/options.js";
import { mapping, nonEmptyList, text, variants } from "../model/schema.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { simulationRequest } from "../simulate/presets.js";
import { figureSettings, reportStyle, tableSettings } from "./look-schemas.js";

const PLAN_VERSION = 1;

export const pathInput = mapping({
  path: text,
  /** In a plan that has both: runs of revisions, or episodes and memories. */
  holds: z.enum(["runs", "streams"]).optional(),
  ...INPUT_OPTIONS,
});

/** Data that is simulated when the plan runs. */
export const simulatedInput = mapping({
  simulate: simulationRequest,
  // No simulation has empty patches or screening.
  ...without(PASS_RULES, ["pool", "parentScores"]),
});

const analysisRequest = variants(
  "kind",
  ANALYSES.map(({ request }) => request),
);

export const planSchema = mapping({
  version: z.literal(PLAN_VERSION, {
    error: `This release reads plans that say "version: ${PLAN_VERSION}".`,
  }),
  title: text.optional(),
  /** Shown under the title: a place for the data's source and credit. */
  description: text.optional(),
  inputs: nonEmptyList(z.union([text, pathInput, simulatedInput])),
  ...STATISTICAL_OPTIONS,
  ...GROUPING,
  nonViable,
  /** The splits that the editor must not have seen. */
  heldOut: z.array(text, { error: "Give a list of splits." }).optional(),
  /** Directedness, spread and net change, if the plan has neither analyses nor hypotheses. */
  analyses: nonEmptyList(analysisRequest).optional(),
  hypotheses: nonEmptyList(hypothesis).optional(),
  families: nonEmptyList(family).optional(),
  style: reportStyle.optional(),
  figures: nonEmptyList(figureSettings).optional(),
  tables: nonEmptyList(tableSettings).optional(),
});
