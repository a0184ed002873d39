// Much of what is known of a stream's run is only in the names of its file and folders.
import type { Source } from "../../io/source.js";
import { tableStem } from "../../io/table/table-stem.js";
import type { Warn } from "../../model/problems.js";
import type { RunKey } from "../../model/stream-data.js";
import type { Disk } from "../read-context.js";

/** Where a table or a memory came from. */
export interface Origin {
  /** The names of the folders that lead to it, the outermost first. */
  folders: readonly string[];
  /** Its name without an extension. */
  stem: string;
}

export interface RunName extends Pick<RunKey, "system" | "run"> {
  /** Where a path named the system, the folders above that name. It is only compared, never shown. */
  systemFolder?: string;
}

export function originOf(source: Source, path: string, disk: Disk): Origin {
  return {
    folders: disk.namesAlong(source.label(path)).slice(0, -1),
    stem: tableStem(path),
  };
}

const RUN_NAME = /^(run|seed|trial)?[-_ ]?\d{1,4}$/i;
const SYSTEM_AND_RUN = /^(.+)[-_]((?:run|seed|trial)[-_]?\d+)$/i;

/**
 * The run at the end of a path. `awm/run2` and `awm_run2` are both the second run of `awm`, and a
 * name that holds no run is a system with one run.
 */
export function runAt(path: readonly string[]): RunName {
  const names = path.filter((name) => name !== "" && name !== "results");
  const last = names.at(-1) ?? "";
  if (RUN_NAME.test(last)) {
    return { system: names.at(-2) ?? "", run: last, systemFolder: names.slice(0, -2).join("/") };
  }
  const [, system = last, run = "1"] = SYSTEM_AND_RUN.exec(last) ?? [];
  return { system, run, systemFolder: names.slice(0, -1).join("/") };
}

/** Whether the path ends in a folder or file that names a run, as `run2` and `awm_run2` do. */
export function namesRun(path: readonly string[]): boolean {
  const last = path.findLast((name) => name !== "" && name !== "results") ?? "";
  return RUN_NAME.test(last) || SYSTEM_AND_RUN.test(last);
}

/** Where one place holds several agents, each is a system. */
export function systemLabel(system: string, agent: string | undefined): string {
  return agent === undefined ? system : `${system}/${agent}`;
}

/** Where one place holds its tasks several times, each time is a run. */
export function runLabel(run: string, repeat: number, hasRepeats: boolean): string {
  return hasRepeats ? `${run}.${repeat}` : run;
}

/** Harnesses put an underscore before the name of a folder whose results were replaced. */
export function isSuperseded(folderName: string): boolean {
  return folderName.startsWith("_");
}

export function warnOfAssumedRuns(place: string, warn: Warn): void {
  warn(
    "runs-assumed",
    "A folder holds the same tasks more than once, and they are taken as runs of one system. If " +
      "they are of different systems, or one replaces another, give each a folder of its own.",
    place,
  );
}
