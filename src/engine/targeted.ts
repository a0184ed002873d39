// Which runs and attempts count towards the analyses of targets: directedness and spread.
import { mayHideScreen } from "../model/acceptance.js";
import type { Draw, Revision, Run } from "../model/run.js";
import { analysisSetOf, type AnalysisSet, type Exclusion } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Subject } from "./subject.js";

export interface TargetedRun {
  name: string;
  /** Absent where the filter left nothing of the run. */
  draw?: Draw;
  /** The user says that no child is missing from the log. */
  allChildren?: boolean;
  /** A fault of the whole run, or of the log that its counts came from. */
  flaw?: string;
}

export function targetedRunOf({ run, draw, rules }: Subject, selects: Selector): TargetedRun {
  const selected =
    run.kind === "counts" ? selects(run) : run.revisions.some((revision) => selects(run, revision));
  return {
    name: run.name,
    draw: selected ? draw : undefined,
    allChildren: rules.allChildren,
    flaw: knownFlawOf(run),
  };
}

function knownFlawOf(run: Run): string | undefined {
  if (run.kind === "counts") return run.flaw;
  return mayHideScreen(run) ? "unstated-screen" : undefined;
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
