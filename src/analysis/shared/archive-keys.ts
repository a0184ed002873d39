import { FILTER } from "../../engine/request.js";
import { text, wholeNumberFrom } from "../../model/schema.js";

/** The keys of every analysis of an archive's growth. They take whole runs, and no groups. */
export const OF_ARCHIVE = {
  ...FILTER,
  workingTasks: wholeNumberFrom(1, 1e7).optional(),
};

/** Another run, whose evaluation noise is used in place of each run's own. */
export const noiseFrom = text.optional();
