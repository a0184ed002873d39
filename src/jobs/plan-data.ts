// Reads the data that a plan asks about, as runs or as streams.
import { modesToFind, needsStreams } from "../analysis/kinds.js";
import { analysesOf } from "../analysis/run-analyses.js";
import type { Data, LoadedRun } from "../engine/dataset.js";
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import { compareText } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { inputsOf, isSimulated, type GivenPlan, type PlanInput } from "../plan/plan.js";
import { simulateRuns } from "../simulate/presets.js";
import { readStored, type InputData, type PathReader, type Reading } from "./reader.js";

export async function readPlanData(
  plan: GivenPlan,
  log: WarningLog,
  reading: Reading,
  readPaths: PathReader,
): Promise<Data & Pick<InputData, "runs">> {
  const inputs = inputsOf(plan);
  const storedInputs = inputs.filter((input) => "path" in input || "tables" in input);
  const stored = await readStored(
    storedInputs,
    log,
    { ...reading, ...readingFor(plan) },
    readPaths,
  );
  const runs = [...stored.runs, ...inputs.flatMap(simulatedRunsOf)];
  runs.sort((a, b) => compareText(a.run.name, b.run.name));
  const logs = stored.logs.length > 0 ? stored.logs : undefined;
  const data = { runs, logs, streams: stored.streams };
  checkDataFitsPlan(data, plan);
  return data;
}

/** An input holds streams if it says so, or if the plan asks for nothing else. */
export function readingFor(plan: GivenPlan): Reading {
  const onlyStreams = asksOnlyOfStreams(plan);
  return {
    modes: analysesOf(plan).flatMap(modesToFind),
    holdsStreams: ({ holds }) => (holds ? holds === "streams" : onlyStreams),
  };
}

function asksOnlyOfStreams(plan: GivenPlan): boolean {
  return !plan.hypotheses && analysesOf(plan).every(needsStreams);
}

function simulatedRunsOf(input: PlanInput): LoadedRun[] {
  return isSimulated(input) ? simulateRuns(input.simulate).map((run) => ({ run, input })) : [];
}

function checkDataFitsPlan({ runs, streams }: Data, plan: GivenPlan): void {
  if (distinct(runs.map(({ run }) => run.name)).length < runs.length) {
    throw new InputError("inputs", "two of them give runs of the same name.", "Simulate only one.");
  }
  const selectsAttempts = (plan.where ?? plan.by ?? plan.scorings) !== undefined;
  const needsRuns = selectsAttempts || !asksOnlyOfStreams(plan);
  const cure = "Remove what isn't needed, or correct each input's holds.";
  if (needsRuns && runs.length === 0) {
    throw new InputError("inputs", "the plan asks about revisions, and no input holds any.", cure);
  }
  if (!needsRuns && runs.length > 0) {
    throw new InputError("inputs", "the plan doesn't use the runs of one.", cure);
  }
  if (!streams && analysesOf(plan).some(needsStreams)) {
    throw new InputError(
      "inputs",
      "none is said to hold streams.",
      "Give those that do the key holds: streams.",
    );
  }
}
