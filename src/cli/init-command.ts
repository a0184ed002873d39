import type { Command } from "commander";
import { initPlan } from "../jobs/init-plan.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { addExamples, INPUTS_HELP, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printWritten } from "./print.js";

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("write a commented starting plan for your data")
    .argument("<input...>", INPUTS_HELP)
    .option("--out <file>", "the plan to write", "plan.yaml")
    .option("--json", "print only what was written, as JSON");
  addFlags(command, INPUT_OPTIONS);
  addExamples(command, "study --draw random");
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const written = await initPlan(inputs, flags.out!, flagValues(command, INPUT_OPTIONS));
    const line = `Wrote ${flags.out}. Edit it, then: directedness run ${flags.out}`;
    printWritten(written, line, flags);
  });
}
