// What a calculation of power takes from a pilot study.
import { nullOf } from "../analysis/directedness/revision-null.js";
import { unitSdFrom } from "../analysis/power/contrast-power.js";
import { directednessPower } from "../analysis/power/directedness-power.js";
import type { Question } from "../analysis/power/request.js";
import type { Power } from "../analysis/power/study-size.js";
import { InputError } from "../model/problems.js";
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
  const { reason, eligible, targets, informative } = pooled.directedness;
  if (reason !== undefined || informative === 0) {
    throw new InputError(
      "power",
      `the pilot can't show how often failures are repaired. ${reason ?? "None of its revisions is informative."}`,
      "Give --base-rate.",
    );
  }
  const attempts = analyses.find((entry) => entry.kind === "directedness")!.attempts;
  const nulls = attempts.flatMap(({ counts }) => (counts ? [nullOf(counts)] : []));
  // Counts don't say how many attempts there were.
  const eligibleRate = options.eligibleRate ?? eligible / (pooled.attempts ?? eligible);
  return {
    ...directednessPower({ nulls, targets }, eligibleRate, question),
    pilot: { size: eligible, simulated: pooled.simulated },
  };
}

export type PilotContrast = Required<Pick<Power, "sd" | "pilot" | "alternative">>;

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
  const { interval, units, alternative } = hypothesis;
  if (!interval || interval[0] === interval[1]) {
    throw new InputError("power", "the pilot's units are too few, or don't vary.", "Give --sd.");
  }
  return {
    sd: unitSdFrom(interval, units),
    pilot: { size: units, simulated: pooled.simulated },
    alternative: alternative === "greater" || alternative === "less" ? "greater" : "two-sided",
  };
}
