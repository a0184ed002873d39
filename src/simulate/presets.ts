import * as z from "zod";
import {
  checkOptions,
  withDefaults,
  type Given,
  type OptionTable,
  type Settled,
} from "../model/options.js";
import type { FullRun } from "../model/run.js";
import { mapping, oneOf, variants } from "../model/schema.js";
import { ARCHIVE_OPTIONS, simulateArchive } from "./simulated-archive.js";
import { simulateStudy1, STUDY_1_OPTIONS } from "./study-1.js";
import { simulateStudy2, STUDY_2_OPTIONS } from "./study-2.js";

export type SimulateOptions =
  | ({ preset?: "archive" } & Given<typeof ARCHIVE_OPTIONS>)
  | ({ preset: "study-1" } & Given<typeof STUDY_1_OPTIONS>)
  | ({ preset: "study-2" } & Given<typeof STUDY_2_OPTIONS>);

interface Preset {
  options: OptionTable;
  simulate(given: object): FullRun[];
}

function preset<Table extends OptionTable>(
  options: Table,
  simulate: (settings: Settled<Table>) => FullRun[],
): Preset {
  return { options, simulate: (given) => simulate(withDefaults(given, options)) };
}

export const PRESETS = {
  archive: preset(ARCHIVE_OPTIONS, simulateArchive),
  "study-1": preset(STUDY_1_OPTIONS, simulateStudy1),
  "study-2": preset(STUDY_2_OPTIONS, simulateStudy2),
};

export const PRESET_OPTION = oneOf(Object.keys(PRESETS))
  .default("archive")
  .describe("the design to simulate");

/** What a plan may ask to have simulated. */
export const simulationRequest = variants(
  "preset",
  Object.entries(PRESETS).map(([name, { options }]) =>
    mapping({ preset: z.literal(name), ...options }),
  ),
) as z.ZodType<unknown, SimulateOptions>;

/** An option that belongs to another preset is refused, since it would have no effect. */
export function simulateRuns({ preset = "archive", ...options }: SimulateOptions): FullRun[] {
  checkOptions({ preset }, { preset: PRESET_OPTION });
  checkOptions(options, PRESETS[preset].options, `the preset ${preset}`);
  return PRESETS[preset].simulate(options);
}
