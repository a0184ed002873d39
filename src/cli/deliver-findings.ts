import { findingsPage, type Findings } from "../jobs/findings.js";
import { writeFindings } from "../jobs/reports.js";
import type { OutputFlags } from "./flags.js";
import { guardedWrite } from "./guarded-write.js";
import { printBlocks, printJson, printNote } from "./print.js";

const DISCREPANCY = 1;

export async function deliverFindings(
  findings: Findings,
  { json, out, figureFormats, strict }: OutputFlags & { strict?: boolean },
  inputs: readonly string[],
): Promise<void> {
  if (out !== undefined) {
    await writeFindings(findings, out, { inputs, figureFormats }, { aroundWrite: guardedWrite });
  }
  if (json) printJson(findings);
  else printBlocks(findingsPage(findings).document.blocks);
  if (out !== undefined) printNote(`Wrote the page to ${out}: open index.html there.`);
  if ("passed" in findings && !findings.passed) process.exitCode = DISCREPANCY;
  if (strict && "concerns" in findings && findings.concerns.length > 0) {
    printNote("Under --strict, a concern fails the audit.");
    process.exitCode = DISCREPANCY;
  }
}
