import type { Command } from "commander";
import { EXPORT_OPTIONS, exportTables } from "../jobs/table-sets.js";
import { addExamples, INPUTS_HELP, type OutputFlags } from "./flags.js";
import { guardedWrite } from "./guarded-write.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printTables } from "./print.js";

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .description("write any input as CSV tables that give the same results")
    .argument("<input...>", INPUTS_HELP)
    .requiredOption("--out <dir>", "the folder for the tables")
    .option("--json", "print only what was written, as JSON");
  addFlags(command, EXPORT_OPTIONS);
  addExamples(command, "output_dgm --out tables", "output_dgm --out tables --long --errors fail");
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const options = flagValues(command, EXPORT_OPTIONS);
    const written = await exportTables(inputs, flags.out!, options, {
      aroundWrite: guardedWrite,
    });
    printTables(written, "run", flags);
  });
}
