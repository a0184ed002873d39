// A row for each revision and task, graded and classified as an analysis would.
import { hasOneScore } from "../model/one-score.js";
import { InputError, type Warn } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import type { AttemptRecord, ClassifiedRun } from "./attempts.js";
import { classifyByLog } from "./classify.js";
import { countedByMinibatch, countedInFull } from "./counted-tasks.js";
import type { Dataset } from "./dataset.js";
import { factorsOf } from "./filter.js";
import { MinibatchLog } from "./minibatch-log.js";
import {
  factorHeaders,
  flagOf,
  REVISION_COLUMNS,
  TASK_COLUMNS,
  type RevisionCells,
  type TaskCells,
} from "./revision-task-columns.js";
import type { Subject } from "./subject.js";
import { summarizeRuns } from "./summaries.js";
import { TaskCellsMaker, type ClassifiedRevision } from "./task-cells.js";

/** The rows of one revision. */
export interface RevisionRows {
  cells: RevisionCells;
  /** Each factor's header with its level, in the order of the columns. */
  levels: [header: string, level: string | null][];
  tasks: TaskCells[];
}

export class RevisionTaskTable {
  readonly columns: string[];
  private readonly headers: Map<string, string>;
  private readonly runs: [Subject, ClassifiedRun][];

  /** Every refusal and warning comes here, before any row is made. */
  constructor(data: Dataset) {
    data.subjects.forEach(refuseCounts);
    data.subjects.forEach(refuseOneScore);
    summarizeRuns(data);
    this.runs = data.subjects.map((subject) => {
      const warn = data.log.about(subject.run.name);
      warnOfDraw(subject, warn);
      return [subject, classifyByLog(subject, () => true, warn)];
    });
    data.warnOfScorings();
    this.headers = factorHeaders(factorsOf(data.runs));
    this.columns = [...REVISION_COLUMNS, ...this.headers.values(), ...TASK_COLUMNS];
  }

  /** They come a revision at a time, since all of a large run's rows would fill the memory. */
  *revisions(): Generator<RevisionRows> {
    let number = 0;
    for (const [subject, classified] of this.runs) {
      const minibatches = new MinibatchLog(subject.grader!, subject.scorebook!);
      const maker = new TaskCellsMaker(minibatches, subject.scorebook!);
      const classifyRevision = revisionClassifier(subject, classified, minibatches);
      for (const [index, revision] of subject.grader!.run.revisions.entries()) {
        const attempt = classified.attempts[index]!;
        number++;
        yield {
          cells: revisionCells(subject, revision, attempt, number),
          levels: [...this.headers].map(([factor, header]) => [
            header,
            revision.factors?.get(factor) ?? null,
          ]),
          tasks: maker.cellsOf(classifyRevision(revision, attempt)),
        };
      }
    }
  }
}

function refuseCounts({ run }: Subject): void {
  if (run.kind !== "counts") return;
  throw new InputError(
    run.name,
    "this run is only counts, which name no task.",
    "Give the logs that the counts came from.",
  );
}

/** An analysis allows for the draw in its verdict, but a user's model doesn't. */
function warnOfDraw({ draw }: Subject, warn: Warn): void {
  if (draw === "screened") {
    warn(
      "draw-screened",
      "Only children that beat their parent on the tasks shown were evaluated in full, so a model " +
        "of these rows that ignores the screen finds even a blind editor directed. Take the " +
        "verdict on directedness from analyze.",
    );
  } else if (draw === "not-random") {
    warn(
      "draw-not-random",
      "Targets were not drawn at random, so they may be easier or harder than other failures. " +
        "Read a model's effect of being the target as a description, and not as a test.",
    );
  }
}

function revisionClassifier(
  subject: Subject,
  { screening }: ClassifiedRun,
  minibatches: MinibatchLog,
): (revision: Revision, attempt: AttemptRecord) => ClassifiedRevision {
  if (!screening) {
    return (revision, { counts }) => ({
      revision,
      targets: revision.targets,
      counted: counts ? countedInFull(revision, subject) : [],
    });
  }
  const indexOf = new Map(minibatches.grader.run.tasks.map(({ id }, index) => [id, index]));
  return (revision, { counts, targets = [] }) => {
    // The tasks shown are targets if the parent failed them. A control's target was not shown.
    const unshown = revision.targets.filter((task) => revision.shown?.includes(task) === false);
    return {
      revision,
      targets: [...targets.map((id) => indexOf.get(id)!), ...unshown],
      counted: counts ? countedByMinibatch(revision, minibatches) : [],
    };
  };
}

function revisionCells(
  { run, draw, grader }: Subject,
  revision: Revision,
  { counts, excluded }: AttemptRecord,
  number: number,
): RevisionCells {
  return {
    run: run.name,
    simulated: flagOf(run.simulated),
    draw,
    scoring: grader!.rules.scoring ?? null,
    revision: number,
    step: revision.step ?? null,
    parent: revision.parent,
    other_parent: revision.otherParent ?? null,
    child: revision.child ?? null,
    goal: revision.goal ?? null,
    viable: flagOf(revision.viable),
    kept: revision.kept === undefined ? null : flagOf(revision.kept),
    eligible: flagOf(counts !== undefined),
    excluded: excluded ?? null,
  };
}

function refuseOneScore({ run }: Subject): void {
  if (!hasOneScore(run)) return;
  throw new InputError(
    run.name,
    "its agents have one score each, so there is no row for a revision and a task.",
    "Export it without --long: agents.csv has the scores, and revisions.csv the parents.",
  );
}
