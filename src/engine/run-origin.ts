// What a run's origin and draw mean for everything that is computed from it.
import { mayHideScreen } from "../model/acceptance.js";
import type { Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";

export function warnOfOrigin(run: Run, warn: Warn): void {
  if (run.simulated) {
    warn("simulated-data", "The data is simulated, and is no evidence about any real agent.");
  }
  if (run.draw === undefined && hasTargets(run)) {
    warn(
      "draw-assumed",
      "The input doesn't say how targets were drawn, so a random draw was assumed. The tests " +
        "hold only if that is true: say how targets were chosen with --draw, or in the runs table.",
    );
  }
  if (mayHideScreen(run)) {
    warn(
      "draw-screened",
      "The outcomes hold minibatch scores, so children were probably screened, which makes even a " +
        "blind editor look directed. If they were, give --draw screened.",
    );
  }
}

/** Counts hold only eligible revisions, which all have targets. */
export function hasTargets(run: Run): boolean {
  return run.kind === "counts" || run.revisions.some(({ targets }) => targets.length > 0);
}
