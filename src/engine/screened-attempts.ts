// Classifies the attempts of a run whose editor was shown minibatches.
import { showsRepeatable, type ScreeningFacts } from "../model/counts.js";
import type { Warn } from "../model/problems.js";
import { recordOf, type Classification } from "./attempts.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import { Minibatches } from "./minibatches.js";
import { contradictionIn, suspicionOfSameTasks, type CheckedFacts } from "./same-tasks-check.js";

/** Each table holds what the test needs to condition on acceptance. */
export function classifyScreened(grader: Grader, selects: Selector, warn: Warn): Classification {
  const minibatches = new Minibatches(grader, "screened");
  return classifyBy(minibatches, factsOf(minibatches, selects, warn), selects);
}

/**
 * For a run that evaluated every child. It is undefined where the tasks are the same and their
 * scores repeatable, since the minibatches then say nothing that the full evaluations don't.
 */
export function classifyAllEvaluated(
  grader: Grader,
  selects: Selector,
  warn: Warn,
): Classification | undefined {
  const minibatches = new Minibatches(grader, "all-evaluated");
  const facts = factsOf(minibatches, selects, warn);
  if (facts.sameTasks && showsRepeatable(facts)) return undefined;
  return classifyBy(minibatches, facts, selects);
}

function classifyBy(
  minibatches: Minibatches,
  facts: ScreeningFacts,
  selects: Selector,
): Classification {
  const { run, rules } = minibatches.grader;
  const alsoByMinibatches = facts.sameTasks && !showsRepeatable(facts);
  const attempts = run.revisions.map((revision) => {
    const record = recordOf(run, revision, minibatches.targetsOf(revision));
    const counts = selects(run, revision) ? minibatches.countsOf(revision) : "filteredOut";
    if (typeof counts === "string") return { ...record, excluded: counts };
    if (alsoByMinibatches) counts.byMinibatches = minibatches.unshownByMinibatches(revision);
    return { ...record, counts };
  });
  const screen = { tasks: run.tasks.length, passAt: rules.passAt };
  return { attempts, screening: facts, screen };
}

function factsOf(minibatches: Minibatches, selects: Selector, warn: Warn): CheckedFacts {
  const { run } = minibatches.grader;
  const facts = minibatches.facts(run.revisions.filter((revision) => selects(run, revision)));
  const contradiction = contradictionIn(run);
  if (contradiction === undefined) {
    if (run.sameTasks) warnOfSuspicion(minibatches.grader, warn);
    return facts;
  }
  warn(
    "same-tasks-contradicted",
    "The tasks shown were read as those of the full evaluation, but the log suggests otherwise, " +
      "so the two sets count as separate. If they are, leave out --same-tasks, or set same_tasks " +
      "to false in the runs table.",
    contradiction.detail,
  );
  return { ...facts, contradicted: true };
}

function warnOfSuspicion(grader: Grader, warn: Warn): void {
  const suspicion = suspicionOfSameTasks(grader);
  if (suspicion === undefined) return;
  warn(
    "same-tasks-contradicted",
    "The tasks shown are said to be those of the full evaluation, but their scores often differ. " +
      "The log is too short to tell heavy noise from separate sets, and the results take them as " +
      "one. If they are separate, leave out --same-tasks, or set same_tasks to false in the runs table.",
    suspicion,
  );
}
