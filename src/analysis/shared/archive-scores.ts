// Scores as a self-improving system sees them: every evaluation counts, and an error is no pass.
import type { Revision } from "../../model/run.js";
import type { Selector } from "../../engine/filter.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";

/** DGM's second stage has 60 tasks, of which a few may error. */
const WORKING_TASKS = 50;

export interface Totals {
  /** Evaluations submitted, those with a score, and those that passed. */
  submitted: number;
  scored: number;
  passed: number;
}

export function totalsOf(grader: Grader, agent: string): Totals {
  const { outcomes, submitted = 0 } = grader.run.agents.get(agent)!;
  const totals = { submitted: 0, scored: 0, passed: 0 };
  for (let i = 0; i < outcomes.task.length; i++) {
    if (!grader.counts(outcomes, i)) continue;
    const verdict = grader.verdictAt(outcomes, i);
    if (grader.errored(outcomes, i)) totals.submitted++;
    else if (verdict !== NOT_EVALUATED) {
      totals.submitted++;
      totals.scored++;
      totals.passed += Number(verdict === PASSED);
    }
  }
  return { ...totals, submitted: Math.max(submitted, totals.submitted) };
}

/** Undefined for an agent that was never evaluated. */
export function scoreOf(grader: Grader, agent: string): number | undefined {
  const { passed, submitted, scored } = totalsOf(grader, agent);
  return scored > 0 ? passed / submitted : undefined;
}

export interface Archive {
  grader: Grader;
  attempts: Revision[];
  /** Those whose child is viable, and was evaluated on at least `workingTasks` tasks. */
  working: Set<Revision>;
  workingTasks: number;
}

/** Where no agent has 50 tasks, the run isn't staged as DGM's is, and any evaluated viable child works. */
export function archiveOf(grader: Grader, selects: Selector, least?: number): Archive {
  const { run } = grader;
  const tasksOf = (agent: string): number =>
    grader.verdictsOf(agent).reduce((n, verdict) => n + Number(verdict !== NOT_EVALUATED), 0);
  const workingTasks =
    least ??
    ([...run.agents.keys()].some((id) => tasksOf(id) >= WORKING_TASKS) ? WORKING_TASKS : 1);
  const attempts = run.revisions.filter((revision) => selects(run, revision));
  const working = new Set(
    attempts.filter(({ viable, child }) => viable && tasksOf(child!) >= workingTasks),
  );
  return { grader, attempts, working, workingTasks };
}

export const ONLY_COUNTS = "Counts hold no scores.";
