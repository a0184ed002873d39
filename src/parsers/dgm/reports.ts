import { groupBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { compareNaturally } from "../../model/text.js";
import { isObject, isTextList, parseJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import { NODE_FILE, type Lists } from "./node.js";

/** The harness's report of one evaluation. Only it names the tasks that errored. */
export interface Report extends Lists {
  errored: string[];
}

/** The reports beside each agent's metadata, in the order of the evaluations. */
export async function readReports(
  source: Source,
  folder: string,
  agents: readonly string[],
  warn: Warn,
): Promise<Map<string, Report[]>> {
  const files = agents.flatMap((agent) =>
    source
      .list(join(folder, agent))
      .files.filter((name) => name.endsWith(".json") && name !== NODE_FILE)
      .sort(compareNaturally)
      .map((name) => ({ agent, path: join(folder, agent, name) })),
  );
  const reports = new Map<string, Report | undefined>();
  await source.read(
    files.map((file) => file.path),
    async (path, bytes) => {
      const label = source.label(path);
      const json = parseJson(await readText(bytes, label, warn), label);
      if (json !== undefined) reports.set(path, toReport(json));
      else {
        warn(
          "unreadable-report",
          `${label} is cut off or damaged, so any errored tasks that it names stay unnamed. ` +
            "Restore it if you use --errors fail or --repeats first.",
        );
      }
    },
  );
  return new Map(
    [...groupBy(files, (file) => file.agent)].map(([agent, own]) => [
      agent,
      own.flatMap(({ path }) => reports.get(path) ?? []),
    ]),
  );
}

/** Undefined for any other JSON file that happens to lie there. */
export function toReport(json: unknown): Report | undefined {
  if (!isObject(json)) return undefined;
  const ids = (key: string): string[] => (isTextList(json[key]) ? json[key] : []);
  if (!isTextList(json.resolved_ids) && !isTextList(json.error_ids)) return undefined;
  return {
    resolved: ids("resolved_ids"),
    unresolved: ids("unresolved_ids"),
    emptyPatch: ids("empty_patch_ids"),
    errored: ids("error_ids"),
  };
}
