// The verdicts and scores that results carry, so that a report can draw any agent from them alone.
import { hasOneScore } from "../model/one-score.js";
import type { Revision } from "../model/run.js";
import { packVerdicts, type GridRevision, type TaskGrid } from "../model/task-grid.js";
import { compare, netPoints } from "./comparison.js";
import type { Grader } from "./grader.js";
import { GridScorer } from "./grid-scorer.js";
import type { Subject } from "./subject.js";
import { TaskMarker } from "./task-marker.js";

/**
 * With more agents times tasks, `agents` has only the chosen revisions and the first few. An audit
 * compares that list with the one that 0.1.0 stored, so further verdicts go in `scores`.
 */
const MOST_CELLS = 1_000_000;
const FIRST_FEW = 20;

/** `chosenChildren` are those whose revisions a figure asks for. Counts have no grid. */
export function gridOf(
  subject: Subject,
  heldOut: readonly string[],
  chosenChildren: readonly (string | undefined)[],
): TaskGrid | undefined {
  const { grader } = subject;
  if (!grader) return undefined;
  const { name, agents, revisions, costUnit } = grader.run;
  const hasTasks = !hasOneScore(grader.run);
  const tasks = hasTasks ? grader.run.tasks : [];
  const complete = agents.size * tasks.length <= MOST_CELLS;
  const withOutcomes = revisions.filter(
    ({ child }) => hasTasks && child !== undefined && agents.get(child)!.outcomes.task.length > 0,
  );
  const held = withOutcomes.filter(
    ({ child }, index) => complete || index < FIRST_FEW || chosenChildren.includes(child),
  );
  const heldAgents = new Set(held.flatMap(({ parent, child }) => [parent, child!]));
  const scorer = new GridScorer(subject, heldOut);
  const marker = new TaskMarker(subject, scorer.scale);
  return {
    run: name,
    tasks: tasks.map(({ id, category }, task) => ({ id, category, split: scorer.splitOf(task) })),
    agents: [...heldAgents].map((id) => ({ id, verdicts: packVerdicts(grader.verdictsOf(id)) })),
    revisions: revisions.map((revision) => ({
      ...gridRevisionOf(revision, grader),
      change: hasTasks ? changeIn(revision, grader) : undefined,
      changes: scorer.changesIn(revision),
      marks: hasTasks ? marker.marksOf(revision) : undefined,
    })),
    complete,
    scale: scorer.scale,
    scores: scorer.scores(heldAgents),
    splits: scorer.splits.length > 0 ? scorer.splits : undefined,
    seed: scorer.ends?.seed,
    best: scorer.ends?.best,
    costUnit,
    pool: marker.pool,
    separateTasks: marker.separateTasks || undefined,
  };
}

function gridRevisionOf(revision: Revision, grader: Grader): GridRevision {
  const { step, parent, otherParent, child, goal, viable, kept } = revision;
  const targets = revision.targets.map((task) => grader.run.tasks[task]!.id);
  const factors = revision.factors?.size ? Object.fromEntries(revision.factors) : undefined;
  return { step, parent, otherParent, child, targets, goal, viable, kept, factors };
}

function changeIn({ parent, child }: Revision, grader: Grader): GridRevision["change"] {
  if (child === undefined) return undefined;
  const comparison = compare(grader, parent, child);
  const { tasks, repaired, broken } = comparison;
  return tasks > 0 ? { tasks, repaired, broken, points: netPoints(comparison) } : undefined;
}
