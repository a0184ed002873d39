// What a reader had to infer, and what its log has lost. Every system's is worded here, once.
import { statedDirection, type PassRules } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { count } from "../model/text.js";

const LOSS_BIAS =
  "Those that are lost are likely the worse ones, so the average change looks better than it was, " +
  "and the best was chosen from more tries than the log shows. Record every attempt to mend that.";

/** `given` are the user's own rules, before the run's direction is taken into them. */
export function warnOfHistory(run: FullRun, given: Partial<PassRules>, warn: Warn): void {
  if (run.parentsInferred) {
    warn(
      "parents-inferred",
      "The log doesn't name the parents, so they were inferred from the order of its records. " +
        "Each change from a parent depends on that. To correct one, export the run and edit revisions.csv.",
    );
  }
  warnOfDirection(run, given, warn);
  if (run.lostAttempts) {
    warn(
      "history-lost",
      `The log lacks some attempts. ${LOSS_BIAS}`,
      `${count(run.lostAttempts, "attempt")} lost, ${run.revisions.length} read`,
    );
  } else if (run.attemptsUnknown) {
    warn("history-lost", `The log holds only the attempts that were kept. ${LOSS_BIAS}`);
  }
}

function warnOfDirection(run: FullRun, given: Partial<PassRules>, warn: Warn): void {
  const stated = statedDirection(given);
  const logged = run.lowerIsBetter ? "lower" : "higher";
  if (stated === undefined && run.directionInferred) {
    const flag = run.lowerIsBetter ? "--higher-is-better" : "--lower-is-better";
    warn(
      "direction-inferred",
      `The log doesn't say which way is better, and a ${logged} score was inferred to be. If that ` +
        `is wrong, give ${flag}.`,
    );
  } else if (stated !== undefined && run.lowerIsBetter === !stated) {
    warn(
      "direction-overridden",
      `By the log, a ${logged} score is better. The opposite was taken, as you asked, so the ` +
        "agent that the log names as its best may not be the best by this measure.",
    );
  }
}
