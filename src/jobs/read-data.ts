// Reads a plan's inputs, as runs or as streams.
import { modesToFind, needsStreams } from "../analysis/kinds.js";
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import { compareText } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { readInputs, type Input, type ReadOptions } from "../node/read-inputs.js";
import { simulateRuns } from "../simulate/presets.js";
import { analysesOf } from "../analysis/run-analyses.js";
import { inputsOf, type Plan } from "../plan/plan.js";
import type { Data } from "../engine/dataset.js";

/** An input holds streams if it says so, or if the plan asks for nothing else. */
export function readPaths(
  plan: Plan,
  inputs: readonly Input[],
  log: WarningLog,
  options: ReadOptions,
): ReturnType<typeof readInputs> {
  const analyses = analysesOf(plan);
  const modes = analyses.flatMap(modesToFind);
  const onlyStreams = !plan.hypotheses && analyses.every(needsStreams);
  return readInputs(inputs, log, {
    ...options,
    modes,
    holdsStreams: ({ holds }) => (holds ? holds === "streams" : onlyStreams),
  });
}

export async function readData(plan: Plan, log: WarningLog, options: ReadOptions): Promise<Data> {
  const inputs = inputsOf(plan);
  const { runs, logs, streams } = await readPaths(
    plan,
    inputs.filter((input) => "path" in input),
    log,
    options,
  );
  const simulated = inputs.flatMap((input) =>
    "simulate" in input ? simulateRuns(input.simulate).map((run) => ({ run, input })) : [],
  );
  const all = [...runs, ...simulated].sort((a, b) => compareText(a.run.name, b.run.name));
  if (distinct(all.map(({ run }) => run.name)).length < all.length) {
    throw new InputError("inputs", "two of them give runs of the same name.", "Simulate only one.");
  }
  const needsRuns =
    (plan.hypotheses ?? plan.where ?? plan.by ?? plan.scorings) !== undefined ||
    !analysesOf(plan).every(needsStreams);
  if (needsRuns ? all.length === 0 : all.length > 0) {
    throw new InputError(
      "inputs",
      needsRuns
        ? "the plan asks about revisions, and no input holds any."
        : "the plan doesn't use the runs of one.",
      "Remove what isn't needed, or correct each input's holds.",
    );
  }
  if (!streams && analysesOf(plan).some(needsStreams))
    throw new InputError(
      "inputs",
      "none is said to hold streams.",
      "Give those that do the key holds: streams.",
    );
  return { runs: all, logs: logs.length > 0 ? logs : undefined, streams };
}
