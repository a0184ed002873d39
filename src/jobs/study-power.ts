import { contrastPower } from "../analysis/power/contrast-power.js";
import { directednessPower } from "../analysis/power/directedness-power.js";
import { DESIGN_OPTIONS } from "../analysis/power/request.js";
import type { Power } from "../analysis/power/study-size.js";
import { isObject } from "../io/json.js";
import { checkOptions, withDefaults, without, type Given, type Settled } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import type { RowTables } from "../parsers/rows/row-tables.js";
import type { Hooks } from "./hooks.js";
import { pilotContrast, powerFromPilotRun } from "./pilots.js";

export const POWER_OPTIONS = { ...DESIGN_OPTIONS, ...without(INPUT_OPTIONS, ["heldOutScores"]) };

export type PowerOptions = Given<typeof POWER_OPTIONS>;

/** The pilot run of the test of directedness may be tables in memory. */
export type PowerOptionsWithTables = Omit<PowerOptions, "pilot"> & { pilot: RowTables };

type Design = Omit<Settled<typeof DESIGN_OPTIONS>, "pilot">;

const DEFAULT_SIMULATIONS = 2000;

const MEANINGLESS_OPTIONS = {
  directedness: ["sd", "hypothesis", "alternative", "simulations"],
  contrast: ["oddsRatio", "eligibleRate"],
} as const;

/** The size that a study needs, the smallest effect that it would find, or its power. */
export async function power(
  { pilot, ...given }: PowerOptions | PowerOptionsWithTables,
  { onProgress = () => {} }: Hooks = {},
): Promise<Power> {
  checkOptions(isObject(pilot) ? given : { ...given, pilot }, POWER_OPTIONS);
  const design = withDefaults(given, DESIGN_OPTIONS);
  checkDesign(design, pilot !== undefined);
  if (design.design === "directedness") {
    if (pilot !== undefined) return powerFromPilotRun(pilot, given, design);
    return directednessPower(design.baseRate!, design.eligibleRate ?? 1, design);
  }

  if (typeof pilot === "object")
    refuse("a contrast's pilot is a plan.", "Give the path of its file.");
  const fromPilot = pilot === undefined ? undefined : await pilotContrast(pilot, design.hypothesis);
  const study = {
    sd: design.sd ?? fromPilot?.sd,
    baseRate: design.baseRate,
    alternative: design.alternative ?? fromPilot?.alternative ?? "greater",
    simulations: design.simulations ?? DEFAULT_SIMULATIONS,
    seed: design.seed,
  };
  const result = contrastPower(study, design, onProgress);
  return { ...result, pilot: fromPilot?.pilot, cautions: fromPilot?.cautions };
}

function checkDesign(options: Design, hasPilot: boolean): void {
  const { design, size, points, oddsRatio, baseRate, sd } = options;
  const meaningless = MEANINGLESS_OPTIONS[design].find((key) => options[key] !== undefined);
  if (meaningless) {
    refuse(`${meaningless} has no meaning for ${design}.`, "Leave it out, or change --design.");
  }
  if (points !== undefined && oddsRatio !== undefined) {
    refuse("the effect is given twice.", "Give --points or --odds-ratio.");
  }
  if ((size ?? points ?? oddsRatio) === undefined) {
    refuse("there is nothing to solve from.", "Give --size, an effect such as --points, or both.");
  }
  const descriptions = [baseRate !== undefined, hasPilot, sd !== undefined].filter(Boolean);
  if (descriptions.length !== 1) {
    refuse(
      "it needs one description of the data.",
      `Give one of --base-rate${design === "contrast" ? ", --sd" : ""} and --pilot.`,
    );
  }
}

function refuse(problem: string, cure: string): never {
  throw new InputError("power", problem, cure);
}
