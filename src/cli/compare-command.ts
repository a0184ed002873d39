import type { Command } from "commander";
import { comparisonBlocks } from "../analysis/compare/view.js";
import { compare, COMPARE_OPTIONS } from "../jobs/compare.js";
import { addExamples } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printBlocks, printJson, printWarnings } from "./print.js";
import { onProgress } from "./progress-line.js";

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("is B better than A? Two agents task by task, or two folders of runs")
    .argument("<a>", "a harness's log, a table of task and score, RUN#AGENT, or a folder of runs")
    .argument("<b>", "another such; an AGENT is an id, seed or best")
    .option("--json", "print only the comparison, as JSON");
  addFlags(command, COMPARE_OPTIONS);
  addExamples(command, "old.eval new.eval", "'run#seed' 'run#best'", "runs/plain runs/merging");
  command.action(async (a: string, b: string, flags: { json?: boolean }) => {
    const comparison = await compare(a, b, flagValues(command, COMPARE_OPTIONS), { onProgress });
    if (flags.json) printJson(comparison);
    else printBlocks(comparisonBlocks(comparison));
    printWarnings(comparison.warnings);
  });
}
