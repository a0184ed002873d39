import type { Command } from "commander";
import { dirname } from "node:path";
import { loadPlan } from "../jobs/analyze.js";
import { loadResults } from "../jobs/write.js";
import { figureFormats, withExample } from "./flags.js";
import { saveReport, type OutputFlags } from "./print.js";

export function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("draw a report again from its results, computing nothing")
    .argument("<results>", "a results.json, or the folder that holds one")
    .option("--out <dir>", "write the report here, and not beside the results")
    .option("--plan <file>", "take the figures' settings from this plan")
    .option("--revision <child>", "the revision that Figure 1 draws")
    .option("--run <name>", "its run, if several have that child")
    .addOption(figureFormats());
  withExample(command, "report --figure-formats svg,pdf,png").action(
    async (
      path: string,
      flags: OutputFlags & { plan?: string; revision?: string; run?: string },
    ) => {
      const { plan, revision, run } = flags;
      const results = await loadResults(path);
      if (plan !== undefined) results.figures = (await loadPlan(plan)).figures;
      if ((revision ?? run) !== undefined) {
        const own = results.figures?.find(({ id }) => id === "figure-1");
        const others = results.figures?.filter((other) => other !== own) ?? [];
        results.figures = [{ ...own, id: "figure-1", revision, run }, ...others];
      }
      const out = flags.out ?? (/\.json$/i.test(path) ? dirname(path) : path);
      (await saveReport(results, { ...flags, out }, plan === undefined ? [] : [plan]))();
    },
  );
}
