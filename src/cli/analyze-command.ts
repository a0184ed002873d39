import type { Command } from "commander";
import { ANALYZE_OPTIONS } from "../jobs/default-plans.js";
import { analyze } from "../jobs/questions.js";
import { deliverResults } from "./deliver-results.js";
import { addExamples, addReportFlags, INPUTS_HELP, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { onProgress } from "./progress-line.js";

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("directedness, spread and net change, for each run and pooled")
    .argument("<input...>", INPUTS_HELP);
  addReportFlags(command);
  addFlags(command, ANALYZE_OPTIONS);
  addExamples(command, "output_dgm --out report");
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const results = await analyze(inputs, flagValues(command, ANALYZE_OPTIONS), { onProgress });
    await deliverResults(results, flags, inputs);
  });
}
