import type { Command } from "commander";
import { assign } from "../jobs/experiment.js";
import { DRAW_OPTIONS } from "../analysis/assignment/request.js";
import { INPUT_OPTIONS } from "../model/options.js";
import { addFlags, flagValues } from "./option-flags.js";
import { withExample } from "./flags.js";
import { printWritten, type OutputFlags } from "./print.js";

const RULES = { ...DRAW_OPTIONS, ...INPUT_OPTIONS };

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
  withExample(
    addFlags(command, RULES),
    "study --parent base --targets 40 --out study/revisions.csv",
  ).action(async (inputs: string[], flags: OutputFlags & { parent: string[] }) => {
    const options = { ...flagValues(command, RULES), parents: flags.parent };
    const { parents, targets, split, seed } = options;
    const request = JSON.stringify({
      id: "draw",
      kind: "assignment",
      parents,
      targets,
      split,
      seed,
    });
    const line = `Wrote ${flags.out}. Fill in its children. For audit to confirm the draw, add this to the plan's analyses: ${request}`;
    printWritten(await assign(inputs, flags.out!, options), line, flags);
  });
}
