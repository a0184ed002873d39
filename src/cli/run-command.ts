import type { Command } from "commander";
import { loadPlan, runPlan } from "../jobs/analyze.js";
import { pathsOf } from "../plan/plan.js";
import { withInputPaths } from "../plan/redirect.js";
import { ownData, withExample, withReport } from "./flags.js";
import { deliver, type OutputFlags } from "./print.js";
import { onProgress } from "./progress-line.js";

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("everything that a plan asks for")
    .argument("<plan>", "a plan, in YAML or JSON")
    .addOption(ownData());
  withReport(command);
  withExample(command, "plan.yaml --out report").action(
    async (file: string, flags: OutputFlags & { input?: string[] }) => {
      const loaded = await loadPlan(file);
      const plan = flags.input ? withInputPaths(loaded, flags.input) : loaded;
      await deliver(await runPlan(plan, { onProgress }), flags, [file, ...pathsOf(plan)]);
    },
  );
}
