import { FILTER, type Request } from "../../engine/request.js";
import type { Given } from "../../model/options.js";
import { text, wholeNumberFrom } from "../../model/schema.js";

/** The keys of every analysis of an archive's growth. They take whole runs, and no groups. */
export const OF_ARCHIVE = {
  ...FILTER,
  /** A working child is viable, and was evaluated on at least this many tasks. */
  workingTasks: wholeNumberFrom(1, 1e7).optional(),
};

/** Another run, whose evaluation noise is used in place of each run's own. */
export const noiseFrom = text.optional();

export type ArchiveRequest = Request & Given<typeof OF_ARCHIVE & { noiseFrom: typeof noiseFrom }>;
