import { join, parentOf, type Source } from "../../io/source.js";
import type { Entry } from "../walk.js";

export const HISTORY_FILE = "history.json";
export const SUMMARY_FILE = "summary.json";
export const ROWS_FILE = "results.jsonl";
export const BEST_SKILL_FILE = "best_skill.md";
export const BASELINE_FOLDER = "selection_eval_baseline";

/** SkillOpt's own name for the skill that a run begins with. */
export const SEED = "initial_skill";

export function stepId(step: number): string {
  return `step_${String(step).padStart(4, "0")}`;
}

export function runFolderOf(at: Entry): string {
  return at.kind === "folder" ? at.path : parentOf(at.path);
}

/** Whether a file lies at this path within a folder. Each name is looked up before it is used. */
export function holdsFile(source: Source, folder: string, path: string): boolean {
  const [next, ...rest] = path.split("/");
  const { files, folders } = source.list(folder);
  if (rest.length === 0) return files.includes(path);
  return folders.includes(next!) && holdsFile(source, join(folder, next!), rest.join("/"));
}
