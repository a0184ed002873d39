import type { Command } from "commander";
import { streams, STREAMS_OPTIONS } from "../jobs/streams.js";
import { addFlags, flagValues } from "./option-flags.js";
import { withExample, withReport } from "./flags.js";
import { deliver, type OutputFlags } from "./print.js";

export function addStreams(program: Command): void {
  const command = program
    .command("streams")
    .description("run variance, task order and chains, for agents that learn over a stream")
    .argument(
      "<input...>",
      "tables of episodes (system, run, task, score), of totals (system, run, successes, tasks) or of tasks; tau-bench results; BrowserGym or Harbor folders",
    );
  withExample(
    addFlags(withReport(command), STREAMS_OPTIONS),
    "episodes.csv --baseline no-memory --default-order ordinal",
    "results/ tasks.csv --baseline no-memory --column task=task_id --out report",
    "rewards.csv --baseline run=baseline --column score=reward --sd sample",
  ).action(async (inputs: string[], flags: OutputFlags) =>
    deliver(await streams(inputs, flagValues(command, STREAMS_OPTIONS)), flags, inputs),
  );
}
