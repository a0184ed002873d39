import type { Command } from "commander";
import { inspect } from "../jobs/questions.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { inspectionSummary } from "../report/sections/inspection-summary.js";
import { addExamples, INPUTS_HELP } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printBlocks, printJson, printWarnings } from "./print.js";

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("what was read, what was left out, and why")
    .argument("<input...>", INPUTS_HELP)
    .option("--attempts", "list every attempt with its reason")
    .option("--json", "print only the inspection, as JSON");
  addFlags(command, INPUT_OPTIONS);
  addExamples(command, "runs.tar.gz --attempts");
  command.action(async (inputs: string[], flags: { json?: boolean; attempts?: boolean }) => {
    const inspection = await inspect(inputs, flagValues(command, INPUT_OPTIONS));
    if (flags.json) printJson(inspection);
    else printBlocks(inspectionSummary(inspection, flags.attempts ?? false));
    printWarnings(inspection.warnings);
  });
}
