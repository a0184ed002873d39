// One run as the explorer walks it: its agents in order, and how they are related.
import { extentOf, groupBy } from "../../../model/collections.js";
import type { GridScore, SplitChange } from "../../../model/task-grid.js";
import { GridReader, tallyTargets, type TargetTally } from "../../grid-reader.js";
import type { DescribedRevision, ListedRun } from "../../listed-run.js";
import { fixed, preciseScore, scoreText } from "../../number-text.js";
import { vocabularyOf, type Vocabulary } from "./vocabulary.js";

/** An attempt and its child, or an agent that no attempt made. */
export interface Entry {
  run: ExploredRun;
  /** Counted from 1. It is 0 for an agent that no attempt made. */
  attempt: number;
  /** Absent if the attempt made no child. */
  agent?: string;
  revision?: DescribedRevision;
  score?: GridScore;
  /** Absent where the results don't hold the targets' scores. */
  tally?: TargetTally;
}

export interface Attempt extends Entry {
  revision: DescribedRevision;
}

/** Without a split, it is the score that the best is chosen by. */
export function scoreOn(
  { score }: Entry,
  split: string | undefined,
): Pick<GridScore, "score" | "tasks" | "partial"> | undefined {
  return split === undefined ? score : score?.splits?.find((each) => each.split === split);
}

/** Its change from its first parent. */
export function changeOn({ revision }: Entry, split: string | undefined): SplitChange | undefined {
  return revision?.changes?.find((each) => each.split === split);
}

/** Three digits would print 2.6341 and 2.6348 alike, so scores that lie close get up to this many. */
const MOST_DIGITS = 12;

export class ExploredRun {
  readonly name: string;
  readonly words: Vocabulary;
  readonly reader: GridReader;
  readonly attempts: Attempt[];
  /** The agents that no attempt made, and then the attempts. */
  readonly entries: Entry[];
  private readonly byAgent: Map<string | undefined, Entry>;
  private readonly byParent: Map<string, Attempt[]>;
  private readonly values = new Map<string, number[] | undefined>();
  private readonly digits: number;

  constructor(readonly data: ListedRun) {
    this.name = data.run;
    this.words = vocabularyOf([data]);
    this.reader = new GridReader(data);
    this.attempts = data.revisions.map((revision, index) => ({
      run: this,
      attempt: index + 1,
      agent: revision.child,
      revision,
      score: this.reader.scoreOf(revision.child),
      tally: revision.marks && tallyTargets(revision.marks, data.scale),
    }));
    const roots = rootsOf(data).map((agent) => ({
      run: this,
      attempt: 0,
      agent,
      score: this.reader.scoreOf(agent),
    }));
    this.entries = [...roots, ...this.attempts];
    this.byAgent = new Map(this.entries.map((entry) => [entry.agent, entry]));
    this.byAgent.delete(undefined);
    this.byParent = groupBy(this.attempts, ({ revision }) => revision.parent);
    this.digits = digitsFor(data.scores.flatMap(({ score }) => score ?? []));
  }

  entryOf(agent: string | undefined): Entry | undefined {
    return this.byAgent.get(agent);
  }

  parentOf({ revision }: Entry): Entry | undefined {
    return this.entryOf(revision?.parent);
  }

  attemptsFrom({ agent }: Entry): Attempt[] {
    return agent === undefined ? [] : (this.byParent.get(agent) ?? []);
  }

  /** From the seed, or the earliest ancestor, to the entry. At a merge it follows the first parent. */
  pathTo(entry: Entry | undefined): Entry[] {
    const path: Entry[] = [];
    for (let next = entry; next; next = this.parentOf(next)) {
      path.push(next);
      if (next.agent !== undefined && next.agent === this.data.seed) break;
    }
    return path.reverse();
  }

  valuesOf(agent: string | undefined): number[] | undefined {
    if (agent === undefined) return undefined;
    if (!this.values.has(agent)) this.values.set(agent, this.reader.valuesOf(agent));
    return this.values.get(agent);
  }

  scoreText(score: number): string {
    const { oneScore } = this.data.scale;
    if (oneScore) return preciseScore(score, oneScore.digits);
    if (this.data.scale.passFail) return `${fixed(100 * score, 1)}%`;
    return this.digits > 3 ? String(Number(score.toPrecision(this.digits))) : scoreText(score);
  }
}

function rootsOf({ revisions, scores, seed }: ListedRun): string[] {
  const parents = revisions.flatMap(({ parent, otherParent }) => [parent, otherParent ?? parent]);
  const roots = new Set([seed, ...parents, ...scores.map(({ id }) => id)]);
  for (const { child } of revisions) roots.delete(child);
  return [...roots].filter((agent) => agent !== undefined);
}

function digitsFor(scores: readonly number[]): number {
  const [low, high] = extentOf(scores);
  const digits = Math.ceil(Math.log10(Math.abs(high) / (high - low))) + 2;
  return digits <= MOST_DIGITS ? digits : 0;
}
