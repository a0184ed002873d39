import type { Command } from "commander";
import { checkClaims } from "../jobs/review.js";
import { deliverFindings } from "./deliver-findings.js";
import { ownData, withExample } from "./flags.js";
import type { OutputFlags } from "./print.js";
import { onProgress } from "./progress-line.js";

const NOTES = `
Each number is reproduced (by a rerun), consistent (with other printed numbers),
inconsistent, or not checkable. A small claims file:
  version: 1
  claims:
    - id: table-1
      counts: { repaired: 6, M: 53 }
      numbers:
        rate: { printed: 0.113, equals: { ratio: [repaired, M] } }`;

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description(
      "compare a paper's printed numbers with a rerun and with each other; exit code 1 if any is inconsistent",
    )
    .argument("<claims>", "the printed numbers, in YAML or JSON")
    .addOption(ownData())
    .option("--out <dir>", "write the verdicts as a page to this folder")
    .option("--json", "print only the verdicts, as JSON")
    .addHelpText("after", NOTES);
  withExample(
    command,
    "analyses/he-2026-studies.claims.yaml",
    "analyses/he-2026-dgm.claims.yaml --input output_dgm",
  ).action(async (file: string, flags: OutputFlags & { input?: string[] }) =>
    deliverFindings(await checkClaims(file, { inputs: flags.input }, { onProgress }), flags, [
      file,
      ...(flags.input ?? []),
    ]),
  );
}
