import type { Command } from "commander";
import { power, POWER_OPTIONS } from "../jobs/study-power.js";
import { deliverFindings } from "./deliver-findings.js";
import { addExamples, addReportFlags, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { onProgress } from "./progress-line.js";

export function addPower(program: Command): void {
  const command = program
    .command("power")
    .description(
      "the size that a study needs, the smallest effect that it would find, or its power",
    );
  addReportFlags(command);
  addFlags(command, POWER_OPTIONS);
  addExamples(
    command,
    "--base-rate 0.1 --points 5 --eligible-rate 0.25",
    "--pilot output_dgm --size 500",
    "--design contrast --sd 40 --points 10",
  );
  command.action(async (flags: OutputFlags & { pilot?: string }) => {
    const findings = await power(flagValues(command, POWER_OPTIONS), { onProgress });
    await deliverFindings(findings, flags, flags.pilot === undefined ? [] : [flags.pilot]);
  });
}
