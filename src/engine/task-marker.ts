// What became of an attempt's targets and other tasks shown, by the scores that directedness counts.
import { evaluatesEveryChild } from "../model/acceptance.js";
import type { ProbeScore, Revision } from "../model/run.js";
import type { GridScale, PoolRule, TaskMark } from "../model/task-grid.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import { MinibatchLog, type MinibatchScore } from "./minibatch-log.js";
import { usesProbe } from "./probed-attempts.js";
import type { Scorebook } from "./scorebook.js";
import type { Subject } from "./subject.js";

/** A parent's result and its child's. Either is absent where it was not evaluated. */
interface Pair {
  source?: TaskMark["source"];
  before?: MinibatchScore;
  after?: MinibatchScore;
}

export class TaskMarker {
  readonly pool: PoolRule | undefined;
  readonly separateTasks: boolean;
  private readonly grader: Grader;
  private readonly scorebook: Scorebook;
  private readonly minibatches: MinibatchLog;

  /** The subject must have outcomes. */
  constructor(
    subject: Subject,
    private readonly scale: GridScale,
  ) {
    this.grader = subject.grader!;
    this.scorebook = subject.scorebook!;
    this.minibatches = new MinibatchLog(this.grader, this.scorebook);
    this.separateTasks = this.minibatches.separateTasks;
    this.pool = poolRuleOf(subject);
  }

  marksOf(revision: Revision): TaskMark[] {
    const { targets, shown = targets } = revision;
    const probe = this.pool === "probe" ? (revision.probe ?? []) : [];
    const others = new Set([...targets, ...probe.map(({ task }) => task)]);
    for (const task of shown) others.delete(task);
    return [...shown, ...others].map((task) => {
      const probed = probe.find((score) => score.task === task);
      const { source, before, after } = probed ? this.probePair(probed) : this.pair(revision, task);
      const isShown = shown.includes(task);
      // Of a minibatch, the targets are whichever tasks the parent failed in it.
      const isFoundTarget = isShown && before && (probed || this.countsMinibatches());
      const isFlaky = !source && before?.verdict === PASSED && this.isDrawable(revision, task);
      return {
        task: this.grader.run.tasks[task]!.id,
        target: isFoundTarget ? before.verdict === FAILED : targets.includes(task),
        shown: isShown,
        source,
        parent: isFlaky ? "flaky" : verdictWord(before),
        child: verdictWord(after),
        before: this.scoreOf(before),
        after: this.scoreOf(after),
      };
    });
  }

  private countsMinibatches(): boolean {
    return this.pool === "unshown" || this.pool === "other-minibatches";
  }

  private isDrawable({ parent }: Revision, task: number): boolean {
    return (
      this.pool === "weighted" && this.grader.poolOf(parent).some((each) => each.task === task)
    );
  }

  private pair({ parent, child }: Revision, task: number): Pair {
    const before = this.minibatches.scoresOf(parent, child).get(task);
    const after = this.minibatches.scoresOf(child, child).get(task);
    if (this.separateTasks) return { source: "minibatch", before, after };
    const full = { before: this.fullScore(parent, task), after: this.fullScore(child, task) };
    const countsFull = this.pool === "weighted" && full.before && full.after;
    if (countsFull || (!before && !after)) return full;
    return { source: "minibatch", before: before ?? full.before, after: after ?? full.after };
  }

  private fullScore(agent: string | undefined, task: number): MinibatchScore | undefined {
    if (agent === undefined) return undefined;
    const verdict = this.grader.verdictsOf(agent)[task]!;
    if (verdict === NOT_EVALUATED) return undefined;
    return { verdict, merit: this.scorebook.meritsOf(agent)[task]! };
  }

  private probePair({ before, after }: ProbeScore): Pair {
    const { grader } = this;
    const graded = (score: number): MinibatchScore | undefined => {
      if (Number.isNaN(score)) return undefined;
      return { verdict: grader.passes(score) ? PASSED : FAILED, merit: grader.direction * score };
    };
    return { source: "probe", before: graded(before), after: graded(after) };
  }

  private scoreOf(result: MinibatchScore | undefined): number | undefined {
    return result && !this.scale.passFail ? this.grader.direction * result.merit : undefined;
  }
}

function verdictWord(result: MinibatchScore | undefined): "passed" | "failed" | undefined {
  return result && (result.verdict === PASSED ? "passed" : "failed");
}

/** This follows the choice that `classify` makes. */
function poolRuleOf(subject: Subject): PoolRule | undefined {
  const { run, draw, rules } = subject;
  if (draw === "none") return undefined;
  if (usesProbe(subject)) return "probe";
  const byMinibatches = draw === "screened" || (draw === "random" && evaluatesEveryChild(run));
  if (!byMinibatches) return "weighted";
  return rules.parentScores === "minibatches" ? "other-minibatches" : "unshown";
}
