// What a calculation of power takes from a pilot study.
import { directednessPower } from "../analysis/power/directedness-power.js";
import { directednessCautions, gradedContrastCaution } from "../analysis/power/pilot-cautions.js";
import type { Question } from "../analysis/power/request.js";
import { unitSd } from "../analysis/power/unit-sd.js";
import type { Power } from "../analysis/power/study-size.js";
import { InputError } from "../model/problems.js";
import { isScoreMeasure } from "../model/score-measures.js";
import { quote, sliceLabel, suggest } from "../model/text.js";
import { readInputs } from "../node/read-inputs.js";
import type { InputOptions } from "../parsers/input.js";
import { planFor } from "./default-plans.js";
import type { Inputs } from "./inputs.js";
import { execute } from "./pipeline.js";
import { loadPlan, runPlan } from "./plans.js";

export async function powerFromPilotRun(
  pilot: Inputs,
  options: InputOptions & { eligibleRate?: number },
  question: Question,
): Promise<Power> {
  const plan = planFor(pilot, options, [{ id: "directedness", kind: "directedness" }]);
  const { pooled, analyses } = await execute(plan, {}, readInputs);
  const result = pooled.directedness;
  if (result.reason !== undefined || result.informative === 0) {
    throw new InputError(
      "power",
      `the pilot can't show how often failures are repaired. ${result.reason ?? "None of its revisions is informative."}`,
      "Give --base-rate.",
    );
  }
  const attempts = analyses.find((entry) => entry.kind === "directedness")!.attempts;
  const tables = attempts.flatMap(({ counts }) => counts ?? []);
  const { eligible } = result;
  // Counts don't say how many attempts there were.
  const eligibleRate = options.eligibleRate ?? eligible / (pooled.attempts ?? eligible);
  const cautions = directednessCautions(result);
  return {
    ...directednessPower(tables, eligibleRate, question),
    pilot: { size: eligible, simulated: pooled.simulated },
    cautions: cautions.length > 0 ? cautions : undefined,
  };
}

export type PilotContrast = Required<Pick<Power, "sd" | "pilot" | "alternative">> &
  Pick<Power, "cautions">;

export async function pilotContrast(planFile: string, wanted = ""): Promise<PilotContrast> {
  const { hypotheses = [], pooled } = await runPlan(await loadPlan(planFile));
  const names = hypotheses.map((result) =>
    [result.id, sliceLabel(result)].filter(Boolean).join(", "),
  );
  const isOnlyChoice = names.length === 1 && wanted === "";
  const hypothesis = hypotheses[isOnlyChoice ? 0 : names.indexOf(wanted)];
  if (!hypothesis) {
    throw new InputError(
      "power",
      `${planFile} has no hypothesis ${quote(wanted)}.`,
      `Name one, with its group, in --hypothesis. ${suggest(wanted, names.map(quote))}`,
    );
  }
  const { standardError, units, alternative, gradedMeasure } = hypothesis;
  if (standardError === undefined) {
    throw new InputError("power", "the pilot's units are too few, or don't vary.", "Give --sd.");
  }
  const sd = unitSd(standardError, units);
  if (isScoreMeasure(hypothesis)) {
    throw new InputError(
      "power",
      `it works in points, and the pilot's units have an SD of ${sd.toPrecision(3)} in the score's own unit.`,
      "Leave out --pilot and --hypothesis. Give --sd 10, and in --points the effect in tenths of that SD.",
    );
  }
  return {
    sd,
    cautions: gradedMeasure && [gradedContrastCaution(gradedMeasure)],
    pilot: { size: units, simulated: pooled.simulated },
    alternative: alternative === "greater" || alternative === "less" ? "greater" : "two-sided",
  };
}
