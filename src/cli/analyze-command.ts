import type { Command } from "commander";
import { ANALYZE_OPTIONS } from "../jobs/default-plans.js";
import { analyze } from "../jobs/questions.js";
import { deliverResults } from "./deliver-results.js";
import {
  addExamples,
  addReportFlags,
  detailsFlag,
  INPUTS_HELP,
  type OutputFlags,
} from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { onProgress } from "./progress-line.js";
import { enforceRequirements, requireFlag, type RequireFlag } from "./require-flag.js";

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("directedness, spread, net change and gain, for each run and pooled")
    .argument("<input...>", INPUTS_HELP);
  addReportFlags(command);
  command.addOption(detailsFlag());
  command.addOption(requireFlag());
  addFlags(command, ANALYZE_OPTIONS);
  addExamples(command, "output_dgm --out report");
  command.action(async (inputs: string[], flags: OutputFlags & RequireFlag) => {
    const results = await analyze(inputs, flagValues(command, ANALYZE_OPTIONS), { onProgress });
    await deliverResults(results, flags, inputs);
    enforceRequirements(results, flags);
  });
}
