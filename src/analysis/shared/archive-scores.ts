// Scores as a self-improving system sees them: every evaluation counts, and an error is no pass.
import type { Selector } from "../../engine/filter.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import type { Subject } from "../../engine/subject.js";
import type { Revision } from "../../model/run.js";

/** The selected attempts of one run. */
export interface Archive {
  grader: Grader;
  scorebook: Scorebook;
  attempts: Revision[];
  /** Those whose child is viable, and was evaluated on at least `workingTasks` tasks. */
  working: Set<Revision>;
  workingTasks: number;
}

/** An agent's evaluations: those submitted, those with a score, and those that passed. */
interface EvaluationTotals {
  submitted: number;
  scored: number;
  passed: number;
}

/** Why a run has no archive. */
export const ONLY_COUNTS = "Counts hold no scores.";

/** DGM's second stage has 60 tasks, of which a few may error. */
const DGM_WORKING_TASKS = 50;

/** Undefined for counts. */
export function archiveOf(
  { grader, scorebook }: Subject,
  selects: Selector,
  givenWorkingTasks: number | undefined,
): Archive | undefined {
  if (!grader || !scorebook) return undefined;
  const { run } = grader;
  const workingTasks = givenWorkingTasks ?? defaultWorkingTasks(grader);
  const attempts = run.revisions.filter((revision) => selects(run, revision));
  const working = attempts.filter(
    ({ viable, child }) => viable && evaluatedTasks(grader, child!) >= workingTasks,
  );
  return { grader, scorebook, attempts, working: new Set(working), workingTasks };
}

/** Where no agent has 50 tasks, the run isn't staged as DGM's is, and any evaluated viable child works. */
function defaultWorkingTasks(grader: Grader): number {
  const agents = [...grader.run.agents.keys()];
  const staged = agents.some((agent) => evaluatedTasks(grader, agent) >= DGM_WORKING_TASKS);
  return staged ? DGM_WORKING_TASKS : 1;
}

function evaluatedTasks(grader: Grader, agent: string): number {
  const verdicts = grader.verdictsOf(agent);
  return verdicts.reduce((tasks, verdict) => tasks + Number(verdict !== NOT_EVALUATED), 0);
}

export function totalsOf(grader: Grader, agent: string): EvaluationTotals {
  const { outcomes, submitted = 0 } = grader.run.agents.get(agent)!;
  let errored = 0;
  let scored = 0;
  let passed = 0;
  for (let row = 0; row < outcomes.task.length; row++) {
    if (!grader.isFullEvaluation(outcomes, row)) continue;
    const verdict = grader.verdictAt(outcomes, row);
    if (grader.errored(outcomes, row)) {
      errored++;
    } else if (verdict !== NOT_EVALUATED) {
      scored++;
      passed += Number(verdict === PASSED);
    }
  }
  return { submitted: Math.max(submitted, errored + scored), scored, passed };
}
