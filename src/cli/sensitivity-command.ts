import type { Command } from "commander";
import { READ_AND_TEST, sensitivity } from "../jobs/analyze.js";
import { addFlags, flagValues } from "./option-flags.js";
import { INPUTS_HELP, withExample, withReport } from "./flags.js";
import { deliver, type OutputFlags } from "./print.js";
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
  withExample(addFlags(withReport(command), READ_AND_TEST), "output_dgm --out sensitivity").action(
    async (inputs: string[], flags: OutputFlags) =>
      deliver(
        await sensitivity(inputs, flagValues(command, READ_AND_TEST), { onProgress }),
        flags,
        inputs,
      ),
  );
}
