import { writeFindings } from "../jobs/write.js";
import type { Findings } from "../jobs/findings.js";
import { printBlocks, printJson, printNote, type OutputFlags } from "./print.js";

const DISCREPANCY = 1;

export async function deliverFindings(
  findings: Findings,
  { json, out, figureFormats }: OutputFlags,
  inputs: readonly string[],
): Promise<void> {
  if (out !== undefined) await writeFindings(findings, out, { inputs, figureFormats });
  if (json) printJson(findings);
  else
    await printBlocks((await import("../jobs/findings.js")).findingsDocument(findings)[0].blocks);
  if (out !== undefined) printNote(`Wrote the page to ${out}: open index.html there.`);
  if ("passed" in findings && !findings.passed) process.exitCode = DISCREPANCY;
}
