import type { Command } from "commander";
import { auditPlan } from "../jobs/audit-plan.js";
import { deliverFindings } from "./deliver-findings.js";
import { addExamples, collect, inputFlag, type OutputFlags } from "./flags.js";
import { onProgress } from "./progress-line.js";

const NOTES = `
A check that can't be made is shown as not checked, and doesn't fail the audit.
Only --expect ties the lock to a date.`;

interface AuditFlags extends OutputFlags {
  results?: string;
  expect?: string[];
  strict?: boolean;
  input?: string[];
}

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("rerun a plan and list each departure from its lock; exit code 1 if there is any")
    .argument(
      "<plan>",
      "a plan with its lock beside it, a bundle, or a folder that holds one study",
    )
    .option("--results <dir>", "the report to verify: its folder, or its results.json")
    .option(
      "--expect <hash>",
      "a deposited hash, of the plan or of the plan and its data: 12 digits or more; repeat it for both",
      collect,
    )
    .option("--strict", "exit with 1 for a concern too")
    .addOption(inputFlag())
    .option("--out <dir>", "write the one-page report to this folder")
    .option("--json", "print only the audit, as JSON")
    .addHelpText("after", NOTES);
  addExamples(
    command,
    "study.zip",
    "plan.yaml --results report",
    "plan.yaml --results report --expect 5f0c2b9e71d4 --out audit",
  );
  command.action(async (file: string, flags: AuditFlags) => {
    const { results, expect, input: inputs } = flags;
    const audit = await auditPlan(file, { results, expect, inputs }, { onProgress });
    await deliverFindings(audit, flags, [file, results ?? [], inputs ?? []].flat());
  });
}
