import type { Command } from "commander";
import { EXPORT_OPTIONS, exportTables } from "../jobs/write.js";
import { addFlags, flagValues } from "./option-flags.js";
import { INPUTS_HELP, withExample } from "./flags.js";
import { printTables, type OutputFlags } from "./print.js";

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .description("write any input as CSV tables that give the same results")
    .argument("<input...>", INPUTS_HELP)
    .requiredOption("--out <dir>", "the folder for the tables")
    .option("--json", "print only what was written, as JSON");
  withExample(addFlags(command, EXPORT_OPTIONS), "output_dgm --out tables").action(
    async (inputs: string[], flags: OutputFlags) => {
      const written = await exportTables(inputs, flags.out!, flagValues(command, EXPORT_OPTIONS));
      printTables(written, "run", flags);
    },
  );
}
