// Reads a plan's inputs, as runs or as streams.
import { distinct } from "../model/collections.js";
import type { LogSummary } from "../model/log-summary.js";
import { resolveModes } from "../model/failure-modes.js";
import { InputError } from "../model/problems.js";
import type { StreamData } from "../model/stream-data.js";
import { compareText } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { readInputs, type Input, type ReadOptions } from "../node/read-inputs.js";
import { simulateRuns } from "../simulate/presets.js";
import { analysesOf, inputsOf, type Plan } from "../plan/plan.js";
import type { LoadedRun } from "../engine/dataset.js";

export interface Data {
  runs: LoadedRun[];
  logs?: LogSummary[];
  streams?: StreamData & { simulated: boolean };
}

const isOfStreams = ({ kind }: { kind: string }): boolean =>
  kind === "streams" || kind === "memory";

/** An input holds streams if it says so, or if the plan asks for nothing else. */
export function readPaths(
  plan: Plan,
  inputs: readonly Input[],
  log: WarningLog,
  options: ReadOptions,
): ReturnType<typeof readInputs> {
  const analyses = analysesOf(plan);
  const modes = analyses.flatMap((own) => (own.kind === "modes" ? resolveModes(own.modes) : []));
  const onlyStreams = !plan.hypotheses && analyses.every(isOfStreams);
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
    !analysesOf(plan).every(isOfStreams);
  if (needsRuns ? all.length === 0 : all.length > 0) {
    throw new InputError(
      "inputs",
      needsRuns
        ? "the plan asks about revisions, and no input holds any."
        : "the plan doesn't use the runs of one.",
      "Remove what isn't needed, or correct each input's holds.",
    );
  }
  if (!streams && analysesOf(plan).some(isOfStreams))
    throw new InputError(
      "inputs",
      "none is said to hold streams.",
      "Give those that do the key holds: streams.",
    );
  return { runs: all, logs: logs.length > 0 ? logs : undefined, streams };
}
