import type { PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Draw, Run } from "../model/run.js";
import { Grader } from "./grader.js";

/** A run, ready to be analysed. */
export interface Subject {
  run: Run;
  draw: Draw;
  /** Absent for counts, which hold no outcomes. */
  grader?: Grader;
}

export function subjectOf(run: Run, rules: PassRules): Subject {
  const grader = run.kind === "outcomes" ? new Grader(run, rules) : undefined;
  return { run, draw: run.draw ?? "random", grader };
}

/** Says what a run's origin and draw mean for everything computed from it. */
export function warnOfOrigin(run: Run, warn: Warn): void {
  if (run.simulated) {
    warn("simulated-data", "The data is simulated, and is no evidence about any real agent.");
  }
  const full = run.kind === "outcomes" ? run : undefined;
  if (
    run.draw === undefined &&
    (full?.revisions.some(({ targets }) => targets.length > 0) ?? true)
  ) {
    warn(
      "draw-assumed",
      "The input doesn't say how targets were drawn, so a random draw was assumed. The tests " +
        "hold only if that is true: state the draw with --draw, or in the runs table.",
    );
  }
  if (run.draw === "not-random") {
    warn(
      "draw-not-random",
      "Targets were not drawn at random, so they may be easier or harder than other failures. " +
        "Read directedness and spread as descriptions, not as tests.",
    );
  }
  if (run.draw === "screened") {
    warn(
      "draw-screened",
      "Only children that improved on what they were shown were evaluated, so net change " +
        "describes those alone, and overstates that of an average attempt. Selection saw the tasks that it is measured on.",
    );
  } else if (
    run.draw === undefined &&
    [...(full?.agents.values() ?? [])].some((a) => a.outcomes.screening)
  ) {
    warn(
      "draw-screened",
      "The outcomes hold minibatch scores, so children were probably screened, which makes even a " +
        "blind editor look directed. Unless every child was evaluated in full, give --draw screened.",
    );
  }
}
