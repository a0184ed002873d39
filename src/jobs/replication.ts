// The files with which a reader recomputes a plan's results in base R.
import type { Results } from "../analysis/results.js";
import { Dataset } from "../engine/dataset.js";
import { WarningLog } from "../model/warning-log.js";
import { readReplicationPart } from "../node/package-files.js";
import { readInputs } from "../node/read-inputs.js";
import type { GivenPlan } from "../plan/plan.js";
import { replicationScript } from "../review/replication/replication-script.js";
import { readPlanData } from "./plan-data.js";

export const REPLICATION_SCRIPT = "replicate.R";
export const REPLICATION_FOLDER = "replication";

/**
 * Each path in a bundle with its text: the script, and the folder of what it reads. The script
 * expects the report in report/. The same plan and data give the same bytes.
 */
export async function replicationFiles(
  plan: GivenPlan,
  results: Results,
): Promise<Map<string, string>> {
  // The warnings are those that the results already hold.
  const log = new WarningLog();
  const data = new Dataset(await readPlanData(plan, log, {}, readInputs), plan, log);
  const files = new Map([
    [REPLICATION_SCRIPT, replicationScript(plan, data, results, readReplicationPart)],
    [`${REPLICATION_FOLDER}/support.R`, readReplicationPart("support")],
  ]);
  const { tableFiles } = await import("../parsers/tables/table-files.js");
  // Counts can't share tables with outcomes, and their file has a name of its own.
  for (const kind of ["outcomes", "counts"]) {
    const runs = data.runs.filter((run) => run.kind === kind);
    for (const [name, content] of runs.length > 0 ? tableFiles(runs) : []) {
      const text = typeof content === "string" ? content : [...content].join("");
      files.set(`${REPLICATION_FOLDER}/${name}`, text);
    }
  }
  return files;
}
