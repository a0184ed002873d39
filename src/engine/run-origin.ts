// What a run's origin and draw mean for everything that is computed from it.
import type { Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";

export function warnOfOrigin(run: Run, warn: Warn): void {
  if (run.simulated) {
    warn("simulated-data", "The data is simulated, and is no evidence about any real agent.");
  }
  if (run.draw === undefined) {
    warnOfUnstatedDraw(run, warn);
  } else if (run.draw === "not-random") {
    warn(
      "draw-not-random",
      "Targets were not drawn at random, so they may be easier or harder than other failures. " +
        "Read directedness and spread as descriptions, not as tests.",
    );
  } else if (run.draw === "screened") {
    warn(
      "draw-screened",
      "Only children that improved on what they were shown were evaluated, so net change " +
        "describes those alone, and overstates that of an average attempt. Selection saw the " +
        "tasks that it is measured on.",
    );
  }
}

function warnOfUnstatedDraw(run: Run, warn: Warn): void {
  if (hasTargets(run)) {
    warn(
      "draw-assumed",
      "The input doesn't say how targets were drawn, so a random draw was assumed. The tests " +
        "hold only if that is true: state the draw with --draw, or in the runs table.",
    );
  }
  if (hasMinibatchScores(run)) {
    warn(
      "draw-screened",
      "The outcomes hold minibatch scores, so children were probably screened, which makes even a " +
        "blind editor look directed. Unless every child was evaluated in full, give --draw screened.",
    );
  }
}

/** Counts hold only eligible revisions, which all have targets. */
export function hasTargets(run: Run): boolean {
  return run.kind === "counts" || run.revisions.some(({ targets }) => targets.length > 0);
}

function hasMinibatchScores(run: Run): boolean {
  if (run.kind === "counts") return false;
  return [...run.agents.values()].some(({ outcomes }) => outcomes.screening);
}
