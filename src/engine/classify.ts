// Sends a run to the classification that suits its kind and its draw.
import { evaluatesEveryChild } from "../model/acceptance.js";
import type { RevisionCounts } from "../model/counts.js";
import { InputError, type Warn } from "../model/problems.js";
import type { CountsRun, Draw, Run } from "../model/run.js";
import type { Classification, ClassifiedRun } from "./attempts.js";
import type { Selector } from "./filter.js";
import { classifyProbed, usesProbe } from "./probed-attempts.js";
import { classifyAllEvaluated, classifyScreened } from "./screened-attempts.js";
import type { Subject } from "./subject.js";
import { targetedRunOf } from "./targeted.js";
import { classifyUnscreened } from "./unscreened-attempts.js";

/** The probe's scores are used where a run has them, since its test holds whatever the loop. */
export function classify(subject: Subject, selects: Selector, warn: Warn): ClassifiedRun {
  if (!usesProbe(subject)) return classifyByLog(subject, selects, warn);
  const ordered = isOrdered(subject.run);
  return { ...classifyProbed(subject, selects), complete: true, ordered, reevaluated: false };
}

export function classifyByLog(subject: Subject, selects: Selector, warn: Warn): ClassifiedRun {
  const { run, grader } = subject;
  const targeted = targetedRunOf(subject, selects);
  let classification: Classification | undefined;
  if (run.kind === "counts") {
    classification = classifyCounts(run, targeted.draw);
  } else if (subject.draw === "screened") {
    classification = classifyScreened(grader!, selects, warn);
  } else if (subject.draw === "random" && evaluatesEveryChild(run)) {
    classification = classifyAllEvaluated(grader!, selects, warn);
  }
  classification ??= classifyUnscreened(subject, selects);
  return {
    ...targeted,
    ...classification,
    complete: run.kind === "outcomes",
    ordered: isOrdered(run),
    reevaluated: run.reevaluated ?? false,
  };
}

/** `draw` is undefined where the filter leaves the run out. */
function classifyCounts(run: CountsRun, draw: Draw | undefined): Classification {
  if (draw === undefined || draw === "none") return { attempts: [] };
  const attempts = run.revisions.map((revision) => ({
    run: run.name,
    ...revision,
    counts: countsUnder(draw, revision.counts, run.name),
  }));
  // The facts belong to the draw that the counts were made under, which an option may have changed.
  const madeUnder = run.revisions[0]?.counts.passes === undefined ? "random" : "screened";
  return { attempts, screening: draw === madeUnder ? run.screening : undefined };
}

/** Counts hold what their own draw needs, and an option may have changed the draw. */
function countsUnder(draw: Draw, counts: RevisionCounts, runName: string): RevisionCounts {
  if (draw !== "screened") {
    if (counts.passes === undefined) return counts;
    const { targets, targetsRepaired, others, othersRepaired, targetWeight } = counts;
    return { targets, targetsRepaired, others, othersRepaired, targetWeight };
  }
  if (counts.passes !== undefined) return counts;
  throw new InputError(
    runName,
    "these counts lack what a screened test needs.",
    "Add passes, passes_shown and passes_broken, or give the logs.",
  );
}

/** Whether every revision has a step, and comes after the one that made its parent. */
function isOrdered(run: Run): boolean {
  if (run.revisions.some(({ step }) => step === undefined)) return false;
  if (run.kind === "counts") return true;
  const madeAt = new Map(run.revisions.map(({ child }, index) => [child, index]));
  return run.revisions.every(({ parent }, index) => (madeAt.get(parent) ?? -1) < index);
}
