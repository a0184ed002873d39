import type { Command } from "commander";
import { writeProbe } from "../jobs/write-probe.js";
import { addExamples, type OutputFlags } from "./flags.js";
import { printWritten } from "./print.js";

export function addProbe(program: Command): void {
  const command = program
    .command("probe")
    .description("write the Python file that lets a run of GEPA be tested exactly")
    .option("--out <file>", "the file to write", "directedness_probe.py")
    .option("--json", "print only what was written, as JSON");
  addExamples(command, "--out src/directedness_probe.py");
  command.action((flags: OutputFlags) => {
    const line = `Wrote ${flags.out}. Its first lines show how to give it to GEPA.`;
    printWritten(writeProbe(flags.out!), line, flags);
  });
}
