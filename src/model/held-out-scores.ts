// Scores that were given beside a run, on tasks that its loop never used.
import type { Run } from "./run.js";

/** Without a plan to say, a split is meant to be held out if it is called so. */
export const HELD_OUT_NAME = /^(test|h[eo]ld[ _-]?out)$/i;

/** A test set's ids often restart at 0, so this keeps them apart from the run's own. */
export const HELD_OUT_PREFIX = "held-out/";

export const ROLES = ["seed", "best"] as const;
export type Role = (typeof ROLES)[number];

export interface HeldOutScore {
  /** The id as given, without the prefix. */
  task: string;
  category?: string;
  /** NaN where the evaluation errored. */
  score: number;
  repeat?: string;
  scoring?: string;
  mode?: string;
}

/** The scores that were given under one name. */
export interface ScoredAgent {
  name: string;
  /** Who a role stands for depends on how the run is graded, so a reader leaves that open. */
  meaning: { id: string } | { role: Role };
  scores: HeldOutScore[];
}

export interface HeldOutScores {
  /** Names them in messages. */
  place: string;
  agents: ScoredAgent[];
  /** Each score is of a whole evaluation, and its `task` is empty. */
  whole?: true;
}

/** A run as it was read, to which a reader may give held-out scores. */
export interface ScorableRun {
  run: Run;
  heldOut?: HeldOutScores;
}

/** The path of a table, or of a harness's log for each agent. */
export type HeldOutPaths = string | Record<string, string>;

export function pathsAmong(paths: HeldOutPaths | undefined): string[] {
  return typeof paths === "string" ? [paths] : Object.values(paths ?? {});
}

export function withEachPath(paths: HeldOutPaths, change: (path: string) => string): HeldOutPaths {
  if (typeof paths === "string") return change(paths);
  return Object.fromEntries(Object.entries(paths).map(([agent, path]) => [agent, change(path)]));
}
