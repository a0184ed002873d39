// Reads a plan's data once more, to tell the first release's faults from edits to its results.
import type { Results } from "../analysis/results.js";
import { Dataset } from "../engine/dataset.js";
import { distinct } from "../model/collections.js";
import { PASS_RULES, withDefaults } from "../model/options.js";
import type { Status } from "../model/provenance.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { inputsOf, type Plan } from "../plan/plan.js";
import {
  failRoundedPasses,
  separateDraws,
  traitsOf,
  unfitThresholds,
} from "../review/corrections/run-traits.js";
import type { Hindsight } from "../review/reproduce.js";
import { analyzeData } from "./pipeline.js";
import { readPlanData } from "./plan-data.js";

export async function hindsightOn(plan: Plan, rerun: Results): Promise<Hindsight> {
  const log = new WarningLog();
  const data = await readPlanData(plan, log, {}, readInputs);
  const dataset = new Dataset(data, plan, log).duringRuns();
  const traits = traitsOf(dataset.subjects, dataset.heldOut);
  const thresholds = inputsOf(plan).map((input) => withDefaults(input, PASS_RULES).passAt);
  const requests = [plan, ...(plan.hypotheses ?? []), ...(plan.analyses ?? [])];
  const scorings = distinct(
    requests.flatMap((request) => ("scorings" in request && request.scorings) || []),
  );
  const hasUnfitThreshold = unfitThresholds(data, dataset, scorings);
  const hasRoundedPass = failRoundedPasses(data, thresholds);

  const results = [...(rerun.hypotheses ?? []), ...rerun.analyses];
  const statusOf = (id: string): Status => results.find((result) => result.id === id)!.status!;
  const registration = { provenance: rerun.provenance!, statusOf };
  const replay = (asked = plan): Results => analyzeData(asked, data, log, { registration });
  const withoutRounding = hasUnfitThreshold || hasRoundedPass ? replay() : undefined;
  const withHeldOut =
    traits.hasHeldOutTasks.size > 0 ? replay({ ...plan, heldOut: [] }) : undefined;
  const withSeparateDraws = separateDraws(data, rerun) ? replay() : undefined;
  return { traits, withoutRounding, withHeldOut, withSeparateDraws };
}
