import type { Command } from "commander";
import { STREAMS_OPTIONS } from "../jobs/default-plans.js";
import { streams } from "../jobs/questions.js";
import { deliverResults } from "./deliver-results.js";
import { addExamples, addReportFlags, detailsFlag, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";

export function addStreams(program: Command): void {
  const command = program
    .command("streams")
    .description("run variance, task order and chains, for agents that learn over a stream")
    .argument(
      "<input...>",
      "tables of episodes (system, run, task, score), of totals (system, run, successes, tasks) or of tasks; a harness's logs; tau-bench or tau2-bench results; BrowserGym folders",
    );
  addReportFlags(command);
  command.addOption(detailsFlag());
  addFlags(command, STREAMS_OPTIONS);
  addExamples(
    command,
    "episodes.csv --baseline no-memory --default-order ordinal",
    "results/ tasks.csv --baseline no-memory --column task=task_id --out report",
    "logs/ --baseline no-memory --metric acc",
    "rewards.csv --baseline run=baseline --column score=reward --sd sample",
  );
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const results = await streams(inputs, flagValues(command, STREAMS_OPTIONS));
    await deliverResults(results, flags, inputs);
  });
}
