import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import { InputError, type Warn } from "../model/problems.js";
import { type FullRun, type Position, type Revision, type Run } from "../model/run.js";
import { DrawCheck } from "./draw-check.js";
import { countsOf, withinCauses, type CauseGroups, type Exclusion } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import { Minibatches } from "./minibatches.js";
import type { Subject } from "./subject.js";
import { eachAttempt, partOf, type TargetedPart } from "./targeted.js";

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

export interface Part extends TargetedPart {
  /** Whether `attempts` has the excluded ones too. */
  complete: boolean;
  /** Whether steps give the order of events. */
  ordered: boolean;
  reevaluated: boolean;
  screening?: ScreeningFacts;
  attempts: AttemptRecord[];
  causes: (Position & { cause: string; counts: RevisionCounts })[];
}

/** Gives every attempt of a run its 2×2 table, or the reason that it has none. */
export function classify(
  subject: Subject,
  selects: Selector,
  warn: Warn,
  causes?: CauseGroups,
): Part {
  const { run } = subject;
  const complete = run.kind === "outcomes";
  const part: Part = {
    ...partOf(subject, selects),
    complete,
    ordered: isOrdered(run),
    reevaluated: run.reevaluated ?? false,
    attempts: [],
    causes: [],
  };
  if (run.kind === "counts") {
    if (part.draw === undefined || part.draw === "none") return part;
    const attempts = run.revisions.map((row) => ({
      run: run.name,
      ...row,
      counts: countsUnder(subject, row.counts),
    }));
    return { ...part, attempts, screening: run.screening };
  }
  if (subject.draw === "screened")
    return { ...part, ...classifyScreened(subject.grader!, selects, warn) };

  const draws = new DrawCheck();
  eachAttempt(subject, selects, (revision, set) => {
    const { step, child, parent, targets } = revision;
    const record = recordOf(run, revision, targets);
    if (typeof set === "string") return void part.attempts.push({ ...record, excluded: set });
    part.attempts.push({ ...record, counts: countsOf(set) });
    draws.add(parent, set);
    for (const [cause, members] of withinCauses(set, causes)) {
      part.causes.push({ step, child, cause, counts: countsOf(members) });
    }
    if (targets.length > 1 && set.some(({ weight }) => weight !== set[0]!.weight)) {
      warn(
        "weights-ignored",
        "Some revisions have several targets and unequal weights in the pool. The test takes " +
          "several targets to be drawn evenly, so treat its p as approximate.",
      );
    }
  });
  if (part.draw === "random") draws.report(warn);
  return part;
}

function recordOf(
  run: FullRun,
  { step, parent, child, goal, viable }: Revision,
  tasks: number[],
): AttemptRecord {
  const targets = tasks.map((task) => run.tasks[task]!.id);
  return { run: run.name, step, parent, child, targets, goal, viable };
}

function classifyScreened(
  grader: Grader,
  selects: Selector,
  warn: Warn,
): Pick<Part, "attempts" | "screening"> {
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
      `The tasks shown are said to be those evaluated, but ${screening.disagreed} of the ${screening.rescored} ` +
        "scored twice have different scores. Unless evaluation is that noisy, drop --same-tasks.",
    );
  }
  return { attempts, screening };
}

/** Counts hold what their own draw needs, and an option may have changed the draw. */
function countsUnder({ run, draw }: Subject, counts: RevisionCounts): RevisionCounts {
  if (draw !== "screened")
    return { ...counts, passes: undefined, passesShown: undefined, passesBroken: undefined };
  if (counts.passes !== undefined) return counts;
  throw new InputError(
    run.name,
    "these counts lack what a screened test needs.",
    "Add passes, passes_shown and passes_broken, or give the logs.",
  );
}

function isOrdered(run: Run): boolean {
  if (run.revisions.some(({ step }) => step === undefined)) return false;
  if (run.kind === "counts") return true;
  const position = new Map(run.revisions.map((revision, index) => [revision.child, index]));
  return run.revisions.every(({ parent }, index) => (position.get(parent) ?? -1) < index);
}
