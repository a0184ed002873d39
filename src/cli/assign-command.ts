import type { Command } from "commander";
import { assign, ASSIGN_OPTIONS } from "../jobs/assign.js";
import { addExamples, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printWritten } from "./print.js";

export function addAssign(program: Command): void {
  const command = program
    .command("assign")
    .description("draw targets and matched controls, as a revisions table to fill in")
    .argument("<input...>", "the parents' outcomes: a run, a folder of tables, or a harness's log")
    .requiredOption(
      "--parent <id>",
      "a parent; repeat it for several",
      (id: string, earlier: string[] = []) => [...earlier, id],
    )
    .option("--out <file>", "the sheet to write", "revisions.csv")
    .option("--json", "print only what was written, as JSON");
  addFlags(command, ASSIGN_OPTIONS);
  addExamples(command, "study --parent base --targets 40 --out study/revisions.csv");
  command.action(async (inputs: string[], flags: OutputFlags & { parent: string[] }) => {
    const options = { ...flagValues(command, ASSIGN_OPTIONS), parents: flags.parent };
    const written = await assign(inputs, flags.out!, options);
    const { parents, targets, split, seed } = options;
    const request = { id: "draw", kind: "assignment", parents, targets, split, seed };
    const line = `Wrote ${flags.out}. Fill in its children. For audit to confirm the draw, add this to the plan's analyses: ${JSON.stringify(request)}`;
    printWritten(written, line, flags);
  });
}
