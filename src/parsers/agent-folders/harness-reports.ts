import { isObject, isTextList, readJsonIfWhole } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { compareNaturally } from "../../model/text.js";
import type { TaskLists } from "./agent-metadata.js";
import { METADATA_FILE } from "./layout.js";

/** The harness's report of one evaluation. Only it names the tasks that errored. */
export interface HarnessReport extends TaskLists {
  errored: string[];
}

/** The reports beside each agent's metadata, in the order of the evaluations. */
export async function readReports(
  source: Source,
  runFolder: string,
  agents: readonly string[],
  warn: Warn,
): Promise<Map<string, HarnessReport[]>> {
  const pathsOf = new Map(agents.map((id) => [id, reportPaths(source, join(runFolder, id))]));
  const reportAt = new Map<string, HarnessReport | undefined>();
  await readJsonIfWhole(source, [...pathsOf.values()].flat(), warn, (json, path) => {
    if (json === undefined) {
      warn(
        "unreadable-report",
        "A report is cut off or damaged, so any errored tasks that it names stay unnamed. " +
          "Restore it if you use --errors fail or --repeats first.",
        source.label(path),
      );
    }
    reportAt.set(path, toReport(json));
  });

  const reports = new Map<string, HarnessReport[]>();
  for (const [agent, paths] of pathsOf) {
    const agentReports = paths.map((path) => reportAt.get(path));
    reports.set(
      agent,
      agentReports.filter((report) => report !== undefined),
    );
  }
  return reports;
}

/** Undefined for any other JSON file that happens to lie there. */
function toReport(json: unknown): HarnessReport | undefined {
  if (!isObject(json)) return undefined;
  if (!isTextList(json.resolved_ids) && !isTextList(json.error_ids)) return undefined;
  const taskIds = (key: string): string[] => (isTextList(json[key]) ? json[key] : []);
  return {
    resolved: taskIds("resolved_ids"),
    unresolved: taskIds("unresolved_ids"),
    emptyPatch: taskIds("empty_patch_ids"),
    errored: taskIds("error_ids"),
  };
}

function reportPaths(source: Source, agentFolder: string): string[] {
  const { files } = source.list(agentFolder);
  return files
    .filter((name) => name.endsWith(".json") && name !== METADATA_FILE)
    .sort(compareNaturally)
    .map((name) => join(agentFolder, name));
}
