import type { Command } from "commander";
import { resultsToRedraw, type FigureChoices } from "../jobs/redraw.js";
import { reportFolderOf } from "../node/stored-report.js";
import { announceReport, saveReport } from "./deliver-results.js";
import { addExamples, figureFormatsFlag, type OutputFlags } from "./flags.js";

export function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("draw a report again from its results, computing nothing")
    .argument("<results>", "a results.json, or the folder that holds one")
    .option("--out <dir>", "write the report here, and not beside the results")
    .option("--plan <file>", "take the style, figures and tables from this plan")
    .option("--revision <child>", "the revision that figure-1 draws")
    .option("--run <name>", "its run, if several have that child")
    .addOption(figureFormatsFlag());
  addExamples(command, "report --figure-formats svg,pdf,png");
  command.action(async (path: string, flags: OutputFlags & FigureChoices) => {
    const results = await resultsToRedraw(path, flags);
    const out = flags.out ?? reportFolderOf(path);
    const inputs = flags.plan === undefined ? [] : [flags.plan];
    announceReport(await saveReport(results, { ...flags, out }, inputs));
  });
}
