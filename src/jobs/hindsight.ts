// Reads a plan's data once more, to tell the first release's faults from edits to its results.
import type { Results } from "../analysis/results.js";
import { Dataset } from "../engine/dataset.js";
import { PASS_RULES, withDefaults } from "../model/options.js";
import type { Status } from "../model/provenance.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { inputsOf, type Plan } from "../plan/plan.js";
import type { Hindsight } from "../review/reproduce.js";
import { failRoundedPasses, traitsOf } from "../review/run-traits.js";
import { analyzeData } from "./pipeline.js";
import { readPlanData } from "./plan-data.js";

export async function hindsightOn(plan: Plan, rerun: Results): Promise<Hindsight> {
  const log = new WarningLog();
  const data = await readPlanData(plan, log, {}, readInputs);
  const traits = traitsOf(new Dataset(data, plan, log).subjects);
  const thresholds = inputsOf(plan).map((input) => withDefaults(input, PASS_RULES).passAt);
  if (!failRoundedPasses(data, thresholds)) return { traits };

  const results = [...(rerun.hypotheses ?? []), ...rerun.analyses];
  const statusOf = (id: string): Status => results.find((result) => result.id === id)!.status!;
  const registration = { provenance: rerun.provenance!, statusOf };
  return { traits, withoutRounding: analyzeData(plan, data, log, { registration }) };
}
