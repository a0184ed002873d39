// Where a run's files are: in its own folder, in the dashboard's export, or in both.
import { folderName, join, type Source } from "../../io/source.js";
import type { FolderEntry } from "../walk.js";

export const EVENTS_FILE = "events.jsonl";
export const BASELINE_FILE = "baseline.json";
export const STATE_FILE = "state.json";
export const SPLITS_FILE = "splits.json";
export const FINAL_FILE = "final.json";

const PROJECT_RUNS = ".capevolve";
const EXPORTED = /^runs_(run_.+)\.json$/;

export interface CapEvolveSite {
  name: string;
  folder?: string;
  /** The path of the export's main file, less `.json`. Its other files' paths start the same. */
  exported?: string;
}

/** The runs that a folder is, or that it holds in places where a scan would miss them or find them twice. */
export function sitesAt(at: FolderEntry, source: Source): CapEvolveSite[] {
  const hasExport =
    at.folders.includes("ui") && source.list(join(at.path, "ui")).folders.includes("data");
  const exports = hasExport ? exportsIn(join(at.path, "ui/data"), source) : [];
  if (isRunFolder(at.files) || (exports.length === 1 && at.files.includes(FINAL_FILE))) {
    const exported = exports.length === 1 ? exports[0]!.exported : undefined;
    return [{ name: folderName(source, at.path), folder: at.path, exported }];
  }
  if (!exports.some(({ name }) => at.folders.includes(name)))
    return exportsAmong(at.path, at.files);
  const paired = exports.map((site) =>
    at.folders.includes(site.name) ? { ...site, folder: join(at.path, site.name) } : site,
  );
  const unexported = runFoldersIn(at.path, source).filter(
    (run) => !exports.some(({ name }) => name === run.name),
  );
  return [...paired, ...unexported];
}

/** A project keeps its runs in a hidden folder, which no scan enters. */
export function sitesInProject(at: FolderEntry, source: Source): CapEvolveSite[] {
  return at.folders.includes(PROJECT_RUNS) ? runFoldersIn(join(at.path, PROJECT_RUNS), source) : [];
}

export function allSitesAt(at: FolderEntry, source: Source): CapEvolveSite[] {
  const sites = sitesAt(at, source);
  return sites.length > 0 ? sites : sitesInProject(at, source);
}

function isRunFolder(files: readonly string[]): boolean {
  const hasState = files.includes(STATE_FILE) && files.includes(SPLITS_FILE);
  return files.includes(EVENTS_FILE) && (files.includes(BASELINE_FILE) || hasState);
}

function runFoldersIn(parent: string, source: Source): CapEvolveSite[] {
  return source
    .list(parent)
    .folders.map((name) => ({ name, folder: join(parent, name) }))
    .filter(({ folder }) => isRunFolder(source.list(folder).files));
}

function exportsIn(folder: string, source: Source): CapEvolveSite[] {
  return exportsAmong(folder, source.list(folder).files);
}

/** A run's other files are named as its main file is, with more after an underscore. */
function exportsAmong(folder: string, files: readonly string[]): CapEvolveSite[] {
  const names = files.flatMap((file) => EXPORTED.exec(file)?.[1] ?? []);
  const known = new Set(names);
  const extendsAnother = (name: string): boolean =>
    [...name.matchAll(/_/g)].some(({ index }) => known.has(name.slice(0, index)));
  return names
    .filter((name) => !extendsAnother(name) || known.has(`${name}_tree_path`))
    .map((name) => ({ name, exported: join(folder, `runs_${name}`) }));
}
