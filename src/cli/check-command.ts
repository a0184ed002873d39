import type { Command } from "commander";
import { checkClaims } from "../jobs/check-claims.js";
import { deliverFindings } from "./deliver-findings.js";
import { addExamples, inputFlag, type OutputFlags } from "./flags.js";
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
    .addOption(inputFlag())
    .option("--out <dir>", "write the verdicts as a page to this folder")
    .option("--json", "print only the verdicts, as JSON")
    .addHelpText("after", NOTES);
  addExamples(
    command,
    "analyses/he-2026-studies.claims.yaml",
    "analyses/he-2026-dgm.claims.yaml --input output_dgm",
  );
  command.action(async (file: string, flags: OutputFlags & { input?: string[] }) => {
    const check = await checkClaims(file, { inputs: flags.input }, { onProgress });
    await deliverFindings(check, flags, [file, ...(flags.input ?? [])]);
  });
}
