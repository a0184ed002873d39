import { loadPlan } from "../jobs/plans.js";
import { InputError } from "../model/problems.js";
import { pathsOf } from "../plan/plan.js";
import { rehearsalBlocks } from "../review/rehearsal/rehearsal.view.js";
import { announceReport, saveReport } from "./deliver-results.js";
import type { OutputFlags } from "./flags.js";
import { printBlocks, printJson, printNote, printWarnings } from "./print.js";
import { onProgress } from "./progress-line.js";

export interface RehearsalFlags extends OutputFlags {
  rehearse?: boolean;
  sheet?: string;
}

export function checkRehearsalFlags({ rehearse, sheet }: RehearsalFlags): void {
  if (sheet === undefined || rehearse) return;
  throw new InputError("--sheet", "only a rehearsal reads a sheet.", "Add --rehearse.");
}

export async function deliverRehearsal(file: string, flags: RehearsalFlags): Promise<void> {
  const { rehearsePlan } = await import("../jobs/rehearse.js");
  const { sheet } = flags;
  const plan = await loadPlan(file);
  const rehearsal = await rehearsePlan(plan, { sheet }, { onProgress });
  const { results, mistakes, doubts, warnings } = rehearsal;
  const inputs = [file, ...pathsOf(plan), ...(sheet === undefined ? [] : [sheet])];
  const report = results && (await saveReport(results, flags, inputs));
  printWarnings(warnings);
  if (flags.json) printJson(rehearsal);
  else printBlocks(rehearsalBlocks(rehearsal));
  announceReport(report);
  if (!results && flags.out !== undefined) printNote("No report was written, since nothing ran.");
  if (mistakes.length + doubts.length > 0) process.exitCode = 1;
}
