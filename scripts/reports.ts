// Writes reports/ from the plans in analyses/. A test fails when the committed files are stale.
import { rmSync } from "node:fs";
import { loadPlan, runPlan, writeReport } from "../src/index.js";

/** Each plan, and whether it needs ../shared/data. */
export const REPORTS = { dgm: true, "study-1": false, "study-2": false, fragility: true };

export async function report(name: string, out: string): Promise<void> {
  const results = await runPlan(await loadPlan(`analyses/${name}.yaml`));
  // A clone has only some of the files, and not the list that marks them as the tool's own.
  rmSync(out, { recursive: true, force: true });
  await writeReport(results, out);
}

if (import.meta.filename === process.argv[1]) {
  for (const name of Object.keys(REPORTS)) await report(name, `reports/${name}`);
}
