import type { Command } from "commander";
import { analyze, ANALYZE_OPTIONS } from "../jobs/analyze.js";
import { addFlags, flagValues } from "./option-flags.js";
import { INPUTS_HELP, withExample, withReport } from "./flags.js";
import { deliver, type OutputFlags } from "./print.js";
import { onProgress } from "./progress-line.js";

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("directedness, spread and net change, for each run and pooled")
    .argument("<input...>", INPUTS_HELP);
  withReport(command);
  withExample(addFlags(command, ANALYZE_OPTIONS), "output_dgm --out report").action(
    async (inputs: string[], flags: OutputFlags) =>
      deliver(
        await analyze(inputs, flagValues(command, ANALYZE_OPTIONS), { onProgress }),
        flags,
        inputs,
      ),
  );
}
