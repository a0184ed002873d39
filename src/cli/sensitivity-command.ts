import type { Command } from "commander";
import { SENSITIVITY_OPTIONS } from "../jobs/default-plans.js";
import { sensitivity } from "../jobs/questions.js";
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

const NOTES = `
The options set the analysis as given. It is then rerun with viable children only,
under the other rules for errors, the pool, repeats and passing, and without each
run or parent. A choice that the logs can't support is shown as unavailable.`;

export function addSensitivity(program: Command): void {
  const command = program
    .command("sensitivity")
    .description("directedness under every other defensible choice, with the specification curve")
    .argument("<input...>", INPUTS_HELP)
    .addHelpText("after", NOTES);
  addReportFlags(command);
  command.addOption(detailsFlag());
  addFlags(command, SENSITIVITY_OPTIONS);
  addExamples(command, "output_dgm --out sensitivity");
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const results = await sensitivity(inputs, flagValues(command, SENSITIVITY_OPTIONS), {
      onProgress,
    });
    await deliverResults(results, flags, inputs);
  });
}
