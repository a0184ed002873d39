import type { RevisionCounts } from "./counts.js";
import { checkLimit } from "./limits.js";
import { checkRevisions } from "./lineage.js";
import { UNNAMED_METRIC, wholeEvaluationId } from "./one-score.js";
import { OutcomeBuffer, type Clash } from "./outcome-buffer.js";
import {
  comparePositions,
  type Agent,
  type CountsRun,
  type FullRun,
  type ProbeScore,
  type Revision,
  type Task,
} from "./run.js";
import { checkScoreSizes } from "./score-sizes.js";
import { compareNaturally, compareText, quote } from "./text.js";

export interface AgentDraft {
  outcomes: OutcomeBuffer;
  submitted?: number;
  scanned?: string[];
  spent?: number;
  code?: string;
}

/** Which of an agent's evaluations a score is of. */
export interface ScorePlace {
  split?: string;
  repeat?: string;
  /** It was scored after the run, on a split that the loop never saw. */
  afterRun?: boolean;
  /** The row that it was read from, for messages. */
  row?: number;
}

export type RunHeader = Omit<FullRun, "kind" | "tasks" | "labels" | "agents" | "revisions">;

export type OnClash = (clash: Clash, agent: string, task: string) => void;

/**
 * Assembles a run from records in any order, and checks its lineage. Tasks, agents and revisions
 * come out sorted, which is why reordering an input's rows changes no result.
 */
export class RunBuilder {
  readonly tasks: Task[] = [];
  readonly agents = new Map<string, AgentDraft>();
  readonly revisions: Revision[] = [];
  private readonly taskIndex = new Map<string, number>();
  private lastTask = -1;
  private readonly labelIndex = new Map<string, number>([["", 0]]);

  /** `place` is the file or folder to name if the lineage is refused. It defaults to the run's name. */
  constructor(private readonly place?: string) {}

  findTask(id: string): number | undefined {
    return this.taskIndex.get(id);
  }

  /** The task's index in `tasks`, where it is added if it is new. */
  task(id: string): number {
    // Agents usually list their tasks in one order, and comparing is cheaper than hashing.
    const next = this.lastTask + 1;
    this.lastTask = this.tasks[next]?.id === id ? next : (this.findTask(id) ?? this.addTask(id));
    return this.lastTask;
  }

  /** The number that stands for a label in an outcome. No label is 0. */
  label(text: string | undefined): number {
    if (!text) return 0;
    let index = this.labelIndex.get(text);
    if (index === undefined) {
      index = this.labelIndex.size;
      this.labelIndex.set(text, index);
    }
    return index;
  }

  /** The agent's draft, which is added if it is new. */
  agent(id: string): AgentDraft {
    let agent = this.agents.get(id);
    if (!agent) {
      agent = { outcomes: new OutcomeBuffer() };
      this.agents.set(id, agent);
    }
    return agent;
  }

  /**
   * Gives an agent one score and no tasks. A child that crashed has none. The score that the loop
   * went by needs no `split`, and each further evaluation on one split needs a `repeat` of its own.
   */
  score(agent: string, value: number, { split, repeat, afterRun, row }: ScorePlace = {}): void {
    const task = this.task(wholeEvaluationId(split));
    Object.assign(this.tasks[task]!, { whole: true }, split !== undefined && { split });
    if (afterRun) this.tasks[task]!.afterRun = true;
    this.agent(agent).outcomes.push({ task, score: value, repeat: this.label(repeat), row });
  }

  build(header: RunHeader, onClash: OnClash = unexpectedClash): FullRun {
    checkRevisions(this.revisions, this.place ?? header.name);
    for (const { parent, otherParent, child } of this.revisions) {
      for (const id of [parent, otherParent, child]) {
        if (id !== undefined) this.agent(id);
      }
    }
    checkLimit("grid", this.agents.size * this.tasks.length, header.name);

    const tasks = this.tasks.toSorted(compareTasks);
    const taskIds = tasks.map((task) => task.id);
    const taskRank = ranks(taskIds, this.taskIndex);
    const labels = [...this.labelIndex.keys()].sort(compareNaturally);
    const labelRank = ranks(labels, this.labelIndex);

    const agents = new Map<string, Agent>();
    for (const id of [...this.agents.keys()].sort()) {
      const { outcomes, ...attributes } = this.agent(id);
      const report = (clash: Clash): void => onClash(clash, id, taskIds[clash.task]!);
      const packed = outcomes.pack(taskRank, labelRank, report);
      checkScoreSizes(packed, tasks, `${this.place ?? header.name}, agent ${quote(id)}`);
      agents.set(id, { id, outcomes: packed, ...attributes });
      // This frees the buffer, so that a large run is never held twice.
      this.agents.delete(id);
    }
    const revisions = sortedRevisions(this.revisions, taskRank);
    const run: FullRun = { kind: "outcomes", ...header, tasks, labels, agents, revisions };
    if (tasks.some((task) => task.whole)) run.metric ??= UNNAMED_METRIC;
    return run;
  }

  private addTask(id: string): number {
    const index = this.tasks.length;
    this.tasks.push({ id });
    this.taskIndex.set(id, index);
    return index;
  }
}

/** Does for a run of counts what `RunBuilder.build` does for one with outcomes. */
export function buildCountsRun(draft: CountsRun, place: string): CountsRun {
  checkRevisions(draft.revisions, place);
  const revisions = draft.revisions.toSorted(
    (a, b) => comparePositions(a, b) || compareCounts(a.counts, b.counts),
  );
  return { ...draft, revisions };
}

function compareTasks(a: Task, b: Task): number {
  return Number(a.afterRun ?? false) - Number(b.afterRun ?? false) || compareText(a.id, b.id);
}

/** Maps each text's index in order of arrival to its position in `sorted`. */
function ranks(sorted: readonly string[], indexOf: ReadonlyMap<string, number>): Uint32Array {
  const rank = new Uint32Array(sorted.length);
  for (const [position, text] of sorted.entries()) rank[indexOf.get(text)!] = position;
  return rank;
}

function sortedRevisions(revisions: readonly Revision[], taskRank: Uint32Array): Revision[] {
  const ranked = (tasks: number[]): number[] =>
    tasks.map((task) => taskRank[task]!).sort((a, b) => a - b);
  return revisions
    .map((revision) => ({
      ...revision,
      targets: ranked(revision.targets),
      shown: revision.shown && ranked(revision.shown),
      ...(revision.probe && { probe: rankedProbe(revision.probe, taskRank) }),
    }))
    .sort((a, b) => comparePositions(a, b) || compareText(tieKey(a), tieKey(b)));
}

function rankedProbe(probe: readonly ProbeScore[], taskRank: Uint32Array): ProbeScore[] {
  return probe
    .map((score) => ({ ...score, task: taskRank[score.task]! }))
    .sort((a, b) => a.task - b.task);
}

/** Orders the attempts of one step that made no child. */
function tieKey(revision: Revision): string {
  return JSON.stringify([revision.parent, revision.targets, revision.goal]);
}

/** Orders counts that have no step or id, so that even their sums round the same way. */
function compareCounts(a: RevisionCounts, b: RevisionCounts): number {
  const { byMinibatches, ...cells } = a;
  const keys = Object.keys(cells) as (keyof typeof cells)[];
  return (
    keys.reduce((order, key) => order || a[key]! - b[key]!, 0) ||
    compareText(JSON.stringify(byMinibatches ?? ""), JSON.stringify(b.byMinibatches ?? ""))
  );
}

function unexpectedClash(_clash: Clash, agent: string, task: string): never {
  throw new Error(`Two outcomes of ${agent} on ${task} were given the same repeat.`);
}
