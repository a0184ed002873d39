import type { Command } from "commander";
import { initPlan } from "../jobs/write.js";
import { INPUT_OPTIONS } from "../model/options.js";
import { addFlags, flagValues } from "./option-flags.js";
import { INPUTS_HELP, withExample } from "./flags.js";
import { printWritten, type OutputFlags } from "./print.js";

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("write a commented starting plan for your data")
    .argument("<input...>", INPUTS_HELP)
    .option("--out <file>", "the plan to write", "plan.yaml")
    .option("--json", "print only what was written, as JSON");
  withExample(addFlags(command, INPUT_OPTIONS), "study --draw random").action(
    async (inputs: string[], flags: OutputFlags) => {
      const written = await initPlan(inputs, flags.out!, flagValues(command, INPUT_OPTIONS));
      printWritten(
        written,
        `Wrote ${flags.out}. Edit it, then: directedness run ${flags.out}`,
        flags,
      );
    },
  );
}
