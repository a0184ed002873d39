import { Option, type Command } from "commander";
import { TEXT_OPTIONS } from "../jobs/default-plans.js";
import { loadPlanFor, runPlan } from "../jobs/plans.js";
import { pathsOf } from "../plan/plan.js";
import { checkRehearsalFlags, deliverRehearsal, type RehearsalFlags } from "./deliver-rehearsal.js";
import { deliverResults } from "./deliver-results.js";
import { addExamples, addReportFlags, detailsFlag, inputFlag } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { onProgress } from "./progress-line.js";
import { enforceRequirements, requireFlag, type RequireFlag } from "./require-flag.js";

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("everything that a plan asks for")
    .argument("<plan>", "a plan, in YAML or JSON")
    .addOption(inputFlag());
  addReportFlags(command);
  command.addOption(detailsFlag());
  command.addOption(requireFlag());
  addFlags(command, TEXT_OPTIONS);
  const rehearseHelp =
    "try the plan on simulated data of its design; exit code 1 if it may be wrong";
  command
    .addOption(
      new Option("--rehearse", rehearseHelp).conflicts(["input", "require", "includeText"]),
    )
    .option("--sheet <file>", "with --rehearse: take the design from this sheet of assign");
  addExamples(command, "plan.yaml --out report", "plan.yaml --rehearse --sheet revisions.csv");
  command.action(
    async (file: string, flags: RehearsalFlags & RequireFlag & { input?: string[] }) => {
      checkRehearsalFlags(flags);
      if (flags.rehearse) return deliverRehearsal(file, flags);
      const plan = await loadPlanFor(file, { inputs: flags.input });
      const results = await runPlan(plan, { onProgress, ...flagValues(command, TEXT_OPTIONS) });
      await deliverResults(results, flags, [file, ...pathsOf(plan)]);
      enforceRequirements(results, flags);
    },
  );
}
