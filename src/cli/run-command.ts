import type { Command } from "commander";
import { loadPlanFor, runPlan } from "../jobs/plans.js";
import { pathsOf } from "../plan/plan.js";
import { deliverResults } from "./deliver-results.js";
import { addExamples, addReportFlags, inputFlag, type OutputFlags } from "./flags.js";
import { onProgress } from "./progress-line.js";
import { enforceRequirements, requireFlag, type RequireFlag } from "./require-flag.js";

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("everything that a plan asks for")
    .argument("<plan>", "a plan, in YAML or JSON")
    .addOption(inputFlag());
  addReportFlags(command);
  command.addOption(requireFlag());
  addExamples(command, "plan.yaml --out report");
  command.action(async (file: string, flags: OutputFlags & RequireFlag & { input?: string[] }) => {
    const plan = await loadPlanFor(file, { inputs: flags.input });
    const results = await runPlan(plan, { onProgress });
    await deliverResults(results, flags, [file, ...pathsOf(plan)]);
    enforceRequirements(results, flags);
  });
}
