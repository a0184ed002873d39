// Gives every attempt of a run its 2×2 table, or the reason that it has none.
import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import { InputError, type Warn } from "../model/problems.js";
import type { CountsRun, Draw, FullRun, Position, Revision, Run } from "../model/run.js";
import { withinCauses, type CauseGroups } from "./causes.js";
import { DrawCheck } from "./draw-check.js";
import { countsOf, type AnalysisSet, type Exclusion } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import { Minibatches } from "./minibatches.js";
import type { Subject } from "./subject.js";
import { analysisSetsOf, targetedRunOf, type TargetedRun } from "./targeted.js";

/** What became of one attempt: it has either `counts` or `excluded`. */
export interface AttemptRecord extends Position {
  run: string;
  parent?: string;
  targets?: string[];
  goal?: string;
  viable?: boolean;
  excluded?: Exclusion;
  counts?: RevisionCounts;
  /** Its run's e-value once this revision is in. */
  eValue?: number;
}

export type EligibleAttempt = AttemptRecord & { counts: RevisionCounts };

/** A revision's table, with its analysis set restricted to one cause. */
interface CauseTable extends Position {
  cause: string;
  counts: RevisionCounts;
}

interface Classification {
  attempts: AttemptRecord[];
  causeTables: CauseTable[];
  screening?: ScreeningFacts;
}

export interface ClassifiedRun extends TargetedRun, Classification {
  /** Whether `attempts` has the excluded ones too. */
  complete: boolean;
  /** Whether steps give the order of events. */
  ordered: boolean;
  reevaluated: boolean;
}

export function classify(
  subject: Subject,
  selects: Selector,
  warn: Warn,
  causeGroups?: CauseGroups,
): ClassifiedRun {
  const { run, grader } = subject;
  const targeted = targetedRunOf(subject, selects);
  let classification: Classification;
  if (run.kind === "counts") {
    classification = classifyCounts(run, targeted.draw);
  } else if (subject.draw === "screened") {
    classification = classifyScreened(grader!, selects, warn);
  } else {
    classification = classifyUnscreened(subject, selects, warn, causeGroups);
  }
  return {
    ...targeted,
    ...classification,
    complete: run.kind === "outcomes",
    ordered: isOrdered(run),
    reevaluated: run.reevaluated ?? false,
  };
}

export function isEligible(attempt: AttemptRecord): attempt is EligibleAttempt {
  return attempt.counts !== undefined;
}

/** `draw` is undefined where the filter leaves the run out. */
function classifyCounts(run: CountsRun, draw: Draw | undefined): Classification {
  if (draw === undefined || draw === "none") return { attempts: [], causeTables: [] };
  const attempts = run.revisions.map((revision) => ({
    run: run.name,
    ...revision,
    counts: countsUnder(draw, revision.counts, run.name),
  }));
  return { attempts, causeTables: [], screening: run.screening };
}

/** Counts hold what their own draw needs, and an option may have changed the draw. */
function countsUnder(draw: Draw, counts: RevisionCounts, runName: string): RevisionCounts {
  if (draw !== "screened") {
    return { ...counts, passes: undefined, passesShown: undefined, passesBroken: undefined };
  }
  if (counts.passes !== undefined) return counts;
  throw new InputError(
    runName,
    "these counts lack what a screened test needs.",
    "Add passes, passes_shown and passes_broken, or give the logs.",
  );
}

function classifyScreened(grader: Grader, selects: Selector, warn: Warn): Classification {
  const { run } = grader;
  const minibatches = new Minibatches(grader);
  const attempts = run.revisions.map((revision) => {
    const record = recordOf(run, revision, minibatches.targetsOf(revision));
    const counts = selects(run, revision) ? minibatches.countsOf(revision) : "filteredOut";
    return typeof counts === "string" ? { ...record, excluded: counts } : { ...record, counts };
  });
  const screening = minibatches.facts(run.revisions.filter((revision) => selects(run, revision)));
  if (run.sameTasks && screening.disagreed > 0) {
    warn(
      "same-tasks-contradicted",
      `The tasks shown are said to be those evaluated, but ${screening.disagreed} of the ` +
        `${screening.rescored} scored twice have different scores. Unless evaluation is that ` +
        "noisy, drop --same-tasks.",
    );
  }
  return { attempts, causeTables: [], screening };
}

function classifyUnscreened(
  subject: Subject,
  selects: Selector,
  warn: Warn,
  causeGroups: CauseGroups | undefined,
): Classification {
  const attempts: AttemptRecord[] = [];
  const causeTables: CauseTable[] = [];
  const drawCheck = new DrawCheck();
  for (const [revision, set] of analysisSetsOf(subject, selects)) {
    const { step, child, parent, targets } = revision;
    const record = recordOf(subject.grader!.run, revision, targets);
    if (typeof set === "string") {
      attempts.push({ ...record, excluded: set });
      continue;
    }
    attempts.push({ ...record, counts: countsOf(set) });
    drawCheck.add(parent, set);
    for (const [cause, members] of withinCauses(set, causeGroups)) {
      causeTables.push({ step, child, cause, counts: countsOf(members) });
    }
    if (targets.length > 1) warnOfUnequalWeights(set, warn);
  }
  if (subject.draw === "random") drawCheck.report(warn);
  return { attempts, causeTables };
}

function warnOfUnequalWeights(set: AnalysisSet, warn: Warn): void {
  if (set.every(({ weight }) => weight === set[0]!.weight)) return;
  warn(
    "weights-ignored",
    "Some revisions have several targets and unequal weights in the pool. The test takes " +
      "several targets to be drawn evenly, so treat its p as approximate.",
  );
}

function recordOf(
  run: FullRun,
  { step, parent, child, goal, viable }: Revision,
  targetTasks: readonly number[],
): AttemptRecord {
  const targets = targetTasks.map((task) => run.tasks[task]!.id);
  return { run: run.name, step, parent, child, targets, goal, viable };
}

/** Whether every revision has a step, and comes after the one that made its parent. */
function isOrdered(run: Run): boolean {
  if (run.revisions.some(({ step }) => step === undefined)) return false;
  if (run.kind === "counts") return true;
  const madeAt = new Map(run.revisions.map(({ child }, index) => [child, index]));
  return run.revisions.every(({ parent }, index) => (madeAt.get(parent) ?? -1) < index);
}
