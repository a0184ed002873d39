// Finds the `tasks` tables that lie near a system's runs. Their reader is loaded only if there is one.
import { join, type Listing, type Source } from "../../io/source.js";
import { isUnpackedBeside } from "../../io/table/table-stem.js";
import type { FullRun, Run } from "../../model/run.js";
import type { ReadContext } from "../read-context.js";
import type { Entry, FolderEntry } from "../walk.js";
import { tableOf } from "./table-names.js";

/** Lets a `tasks` table in the folder that runs were read from describe their tasks. */
export async function useTasksBeside(
  runs: readonly Run[],
  at: Entry,
  source: Source,
  context: ReadContext,
): Promise<void> {
  const systemRuns = runs.filter(isSystemRun);
  if (systemRuns.length === 0) return;
  if (at.kind === "file") {
    if (at.given) warnOfTasksBesideFile(source, context);
    return;
  }
  const names = tasksFilesIn(at);
  if (names.length === 0) return;
  const { describeFromFolder } = await import("./tasks-beside-run.js");
  await describeFromFolder(systemRuns, source, at.path, names, context);
}

/** A run must give the same results alone as in a tree, so no table outside its folder is read. */
export function warnOfTasksAbove(
  runsBelow: readonly Run[],
  at: FolderEntry,
  source: Source,
  { warn }: ReadContext,
): void {
  if (!runsBelow.some(isSystemRun)) return;
  for (const name of tasksFilesIn(at)) {
    warn(
      "unused-file",
      "A tasks table describes only the run whose folder it is in, so this one was not read. Put " +
        "a copy of it, or a link to it, in each run's folder, and move it away from here.",
      source.label(join(at.path, name)),
    );
  }
}

function warnOfTasksBesideFile(source: Source, { warn }: ReadContext): void {
  for (const name of tasksFilesIn(source.list(""))) {
    warn(
      "unused-file",
      "A tasks table is not read beside a run that is given as one file. Give the run's folder.",
      source.label(name),
    );
  }
}

function tasksFilesIn({ files }: Listing): string[] {
  return files.filter((name) => tableOf(name) === "tasks" && !isUnpackedBeside(name, files));
}

/** A set of our own tables has read its `tasks` already. */
function isSystemRun(run: Run): run is FullRun {
  return run.kind === "outcomes" && run.format !== "tables";
}
