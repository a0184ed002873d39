// Which runs and attempts count towards the analyses of targets: directedness and spread.
import type { Draw, Revision } from "../model/run.js";
import { analysisSetOf, type AnalysisSet, type Exclusion } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Subject } from "./subject.js";

export interface TargetedRun {
  name: string;
  /** Absent where the filter left nothing of the run. */
  draw?: Draw;
  /** The user says that no child is missing from the log. */
  allChildren?: boolean;
  /** What was wrong with the log that a run's counts came from. */
  flaw?: string;
}

export function targetedRunOf({ run, draw, rules }: Subject, selects: Selector): TargetedRun {
  const selected =
    run.kind === "counts" ? selects(run) : run.revisions.some((revision) => selects(run, revision));
  const flaw = run.kind === "counts" ? run.flaw : undefined;
  return {
    name: run.name,
    draw: selected ? draw : undefined,
    allChildren: rules.allChildren,
    flaw,
  };
}

/**
 * Every attempt of a run with its analysis set, or the reason that it has none. They come one at a
 * time, since a large run's sets together would fill the memory.
 */
export function* analysisSetsOf(
  { run, draw, grader }: Subject,
  selects: Selector,
): Generator<[Revision, AnalysisSet | Exclusion]> {
  if (!grader) return;
  for (const revision of grader.run.revisions) {
    const set = selects(run, revision) ? analysisSetOf(revision, grader, draw) : "filteredOut";
    yield [revision, set];
  }
}
