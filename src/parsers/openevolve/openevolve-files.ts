// Where OpenEvolve and SkyDiscover keep a run's records, found by names alone.
import { baseName, join, type Source } from "../../io/source.js";
import { compareNaturally } from "../../model/text.js";
import type { Entry, FolderEntry } from "../walk.js";

export const PROGRAMS = "programs";
export const METADATA = "metadata.json";
export const TRACE = /^evolution_trace\.(jsonl|jsonl\.gz|json|hdf5)$/;
export const LOG = /^openevolve_\d{8}_\d{6}\.log$/;

const CHECKPOINTS = "checkpoints";
const CHECKPOINT = /^checkpoint_\d+$/;

export interface RunFiles {
  /** From the first to the last. */
  checkpoints: string[];
  logs: string[];
  traces: string[];
}

export function runFilesAt(at: Entry, source: Source): RunFiles {
  if (at.kind === "file") return { checkpoints: [], logs: [], traces: [at.path] };
  const logFolder = join(at.path, "logs");
  const logs = at.folders.includes("logs") ? source.list(logFolder).files : [];
  return {
    checkpoints: checkpointsAt(at, source),
    logs: logs.filter((name) => LOG.test(name)).map((name) => join(logFolder, name)),
    traces: at.files.filter((name) => TRACE.test(name)).map((name) => join(at.path, name)),
  };
}

/** A walk meets a run's own folder first, so the parts of it count only where they were given alone. */
function checkpointsAt(at: FolderEntry, source: Source): string[] {
  const name = baseName(at.path);
  if (at.folders.includes(CHECKPOINTS)) return checkpointsIn(join(at.path, CHECKPOINTS), source);
  if (name === CHECKPOINTS || CHECKPOINT.test(name)) return [];
  if (at.folders.some((folder) => CHECKPOINT.test(folder))) return checkpointsIn(at.path, source);
  if (!at.folders.includes(PROGRAMS)) return [];
  const isMarked =
    at.files.includes("best_program_info.json") || (at.path === "" && CHECKPOINT.test(source.name));
  return isMarked ? [at.path] : [];
}

function checkpointsIn(folder: string, source: Source): string[] {
  return source
    .list(folder)
    .folders.filter((name) => CHECKPOINT.test(name))
    .sort(compareNaturally)
    .map((name) => join(folder, name))
    .filter((path) => source.list(path).folders.includes(PROGRAMS));
}
