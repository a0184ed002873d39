import type { Command } from "commander";
import { inspect } from "../jobs/analyze.js";
import { INPUT_OPTIONS } from "../model/options.js";
import { addFlags, flagValues } from "./option-flags.js";
import { INPUTS_HELP, withExample } from "./flags.js";
import { printBlocks, printJson, printWarnings } from "./print.js";

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("what was read, what was left out, and why")
    .argument("<input...>", INPUTS_HELP)
    .option("--attempts", "list every attempt with its reason")
    .option("--json", "print only the inspection, as JSON");
  withExample(addFlags(command, INPUT_OPTIONS), "runs.tar.gz --attempts").action(
    async (inputs: string[], flags: { json?: boolean; attempts?: boolean }) => {
      const inspection = await inspect(inputs, flagValues(command, INPUT_OPTIONS));
      if (flags.json) printJson(inspection);
      else {
        const { inspectionSummary } = await import("../report/sections/inspection-summary.js");
        await printBlocks(inspectionSummary(inspection, flags.attempts ?? false));
      }
      printWarnings(inspection.warnings);
    },
  );
}
