import type { Command } from "commander";
import { DESIGN_OPTIONS } from "../analysis/power/request.js";
import { power } from "../jobs/experiment.js";
import { INPUT_OPTIONS } from "../model/options.js";
import { deliverFindings } from "./deliver-findings.js";
import { addFlags, flagValues } from "./option-flags.js";
import { withExample, withReport } from "./flags.js";
import type { OutputFlags } from "./print.js";
import { onProgress } from "./progress-line.js";

const RULES = { ...DESIGN_OPTIONS, ...INPUT_OPTIONS };

export function addPower(program: Command): void {
  const command = program
    .command("power")
    .description(
      "the size that a study needs, the smallest effect that it would find, or its power",
    );
  withExample(
    addFlags(withReport(command), RULES),
    "--base-rate 0.1 --points 5 --eligible-rate 0.25",
    "--pilot output_dgm --size 500",
    "--design contrast --sd 40 --points 10",
  ).action(async (flags: OutputFlags & { pilot?: string }) =>
    deliverFindings(
      await power(flagValues(command, RULES), { onProgress }),
      flags,
      flags.pilot === undefined ? [] : [flags.pilot],
    ),
  );
}
