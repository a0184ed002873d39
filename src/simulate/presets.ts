import { checkOptions, withDefaults, type OptionRule, type OptionRules } from "../model/options.js";
import type { FullRun } from "../model/run.js";
import { ARCHIVE_OPTIONS, simulateArchive, type ArchiveOptions } from "./simulated-archive.js";
import { simulateStudy1, STUDY_1_OPTIONS, type Study1Options } from "./study-1.js";
import { simulateStudy2, STUDY_2_OPTIONS, type Study2Options } from "./study-2.js";

export type SimulateOptions =
  | ({ preset?: "archive" } & Partial<ArchiveOptions>)
  | ({ preset: "study-1" } & Partial<Study1Options>)
  | ({ preset: "study-2" } & Partial<Study2Options>);

interface Preset {
  rules: Record<string, OptionRule>;
  simulate(options: object): FullRun[];
}

function preset<T>(rules: OptionRules<T>, simulate: (options: T) => FullRun[]): Preset {
  return { rules, simulate: (options) => simulate(withDefaults(options, rules)) };
}

export const PRESETS = {
  archive: preset(ARCHIVE_OPTIONS, simulateArchive),
  "study-1": preset(STUDY_1_OPTIONS, simulateStudy1),
  "study-2": preset(STUDY_2_OPTIONS, simulateStudy2),
};

export const PRESET_OPTION: OptionRule = {
  type: "choice",
  choices: Object.keys(PRESETS),
  default: "archive",
  help: "the design to simulate",
};

/** An option that belongs to another preset is refused, since it would have no effect. */
export function simulateRuns({ preset = "archive", ...options }: SimulateOptions): FullRun[] {
  checkOptions({ preset }, { preset: PRESET_OPTION });
  checkOptions(options, PRESETS[preset].rules, `the preset ${preset}`);
  return PRESETS[preset].simulate(options);
}
